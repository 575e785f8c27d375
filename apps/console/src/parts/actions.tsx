import { useMemo, useRef, useState, type SyntheticEvent } from 'react';
import type { Access } from '../api/client.js';
import { outcomeOf, useAct, useViewer } from '../api/hooks.js';
import { t } from '../language.js';
import { keptFor } from '../session/kept.js';
import { createStore, useStore } from '../store.js';
import { Question, type Ask } from './question.js';
import { Failure, Note } from './states.js';

export interface Choice {
  label: string;
  look?: 'primary' | 'danger' | 'subtle';
  /** What to ask before it is done. */
  ask?: Ask;
  run: (access: Access, words: string) => Promise<unknown>;
}

interface ActionsProps {
  choices: (Choice | false)[];
  /** They take no press for now, though they keep the focus. */
  isHeld?: boolean;
  /** The id of what they are about. With it, words that are half typed outlive a reload. */
  subject?: string;
}

/** What has been typed for the choice with this label. */
type Draft = { label: string; words: string } | undefined;

function useDraft(subject: string | undefined) {
  const { employee, person } = useViewer();
  return useMemo(
    () =>
      subject === undefined
        ? createStore<Draft>(undefined)
        : keptFor<Draft>({ employee, person }, `answer ${subject}`, undefined, sessionStorage),
    [employee, person, subject],
  );
}

/** The things that can be done to something. A token that only reads is offered none. */
export function Actions({ choices, isHeld = false, subject }: ActionsProps) {
  const { mayAct } = useViewer();
  const act = useAct();
  const draft = useDraft(subject);
  const typed = useStore(draft);
  const [asking, setAsking] = useState(typed?.label);
  const opener = useRef<HTMLElement>(null);
  const offered = choices.filter((choice) => choice !== false);
  const chosen = offered.find(({ label }) => label === asking);
  if (!mayAct || offered.length === 0) return null;

  const close = () => {
    setAsking(undefined);
    draft.set(undefined);
    opener.current?.focus();
  };
  const run = (choice: Choice, words = '') => {
    if (act.isPending) return;
    // Unlike a callback of `mutate`, this also ends the draft of a view that has been left.
    act.mutateAsync((access) => choice.run(access, words)).then(close, () => undefined);
  };
  const forgetOutcome = () => act.isPending || act.reset();

  return (
    <div
      className="actions"
      aria-busy={act.isPending}
      // A double click's second half, or a key that is held, was meant for what was here before.
      onClickCapture={(event) => {
        if (isOnButton(event) && (isHeld || event.detail > 1)) swallow(event);
      }}
      onKeyDownCapture={(event) => {
        if (isOnButton(event) && event.repeat && [' ', 'Enter'].includes(event.key)) swallow(event);
      }}
    >
      <div className="buttons">
        {offered.map((choice) => (
          <button
            key={choice.label}
            className={choice.look}
            aria-disabled={isHeld}
            aria-expanded={choice.ask && choice === chosen}
            onClick={({ currentTarget }) => {
              opener.current = currentTarget;
              forgetOutcome();
              if (choice.ask) setAsking(choice.label);
              else run(choice);
            }}
          >
            {choice.label}
          </button>
        ))}
      </div>
      {chosen?.ask && (
        <Question
          key={chosen.label}
          ask={chosen.ask}
          label={chosen.label}
          isDangerous={chosen.look === 'danger'}
          words={typed?.label === chosen.label ? typed.words : (chosen.ask.initial ?? '')}
          onType={(words) => {
            forgetOutcome();
            draft.set({ label: chosen.label, words });
          }}
          isHeld={isHeld}
          onAnswer={(words) => run(chosen, words)}
          onCancel={() => {
            forgetOutcome();
            close();
          }}
        />
      )}
      {act.error && <Failure error={act.error} />}
      <Outcome result={act.data} />
    </div>
  );
}

function isOnButton({ target }: SyntheticEvent): boolean {
  return target instanceof HTMLButtonElement;
}

function swallow(event: SyntheticEvent): void {
  event.preventDefault();
  event.stopPropagation();
}

/** What is done shows by itself. This is for what is not done yet. */
export function Outcome({ result }: { result: unknown }) {
  const outcome = outcomeOf(result);
  if (outcome === 'needs_approval') {
    return <Note>{t.common.awaitsApproval()}</Note>;
  }
  if (outcome !== 'undecided') return null;
  return <Note tone="warn">{t.common.undecided()}</Note>;
}
