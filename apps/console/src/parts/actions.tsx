import { useRef, useState, type SyntheticEvent } from 'react';
import type { Access } from '../api/client.js';
import { useAct, useViewer } from '../api/hooks.js';
import { t } from '../language.js';
import { Failure, Note } from './states.js';

export interface Choice {
  label: string;
  look?: 'primary' | 'danger' | 'subtle';
  /** What to ask before it is done: a confirmation, or with `field`, some words. */
  ask?: { question: string; field?: 'optional' | 'required'; initial?: string; limit?: number };
  run: (access: Access, words: string) => Promise<unknown>;
}

interface ActionsProps {
  choices: (Choice | false)[];
  /** They take no press for now, though they keep the focus. */
  isHeld?: boolean;
}

/** The things that can be done to something. A token that only reads is offered none. */
export function Actions({ choices, isHeld = false }: ActionsProps) {
  const { mayAct } = useViewer();
  const act = useAct();
  const [asking, setAsking] = useState<string>();
  const opener = useRef<HTMLElement>(null);
  const offered = choices.filter((choice) => choice !== false);
  const chosen = offered.find(({ label }) => label === asking);
  if (!mayAct || offered.length === 0) return null;

  const close = () => {
    setAsking(undefined);
    opener.current?.focus();
  };
  const run = (choice: Choice, words = '') => {
    if (!act.isPending) act.mutate((access) => choice.run(access, words), { onSuccess: close });
  };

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
              if (choice.ask) setAsking(choice.label);
              else run(choice);
            }}
          >
            {choice.label}
          </button>
        ))}
      </div>
      {chosen && (
        <Question
          key={chosen.label}
          choice={chosen}
          isHeld={isHeld}
          onAnswer={(words) => run(chosen, words)}
          onCancel={close}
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

interface QuestionProps {
  choice: Choice;
  isHeld: boolean;
  onAnswer: (words: string) => void;
  onCancel: () => void;
}

function Question({ choice: { ask, label, look }, isHeld, onAnswer, onCancel }: QuestionProps) {
  const [words, setWords] = useState(ask?.initial ?? '');
  return (
    <form
      className="question stack"
      onKeyDown={({ key, nativeEvent }) =>
        key === 'Escape' && !nativeEvent.isComposing && onCancel()
      }
      onSubmit={(event) => {
        event.preventDefault();
        onAnswer(words.trim());
      }}
    >
      {ask?.field ? (
        <label className="field">
          {ask.question}
          <textarea
            autoFocus
            required={ask.field === 'required'}
            maxLength={ask.limit ?? 1000}
            value={words}
            onChange={({ target }) => setWords(target.value)}
          />
        </label>
      ) : (
        <p>{ask?.question}</p>
      )}
      <div className="buttons">
        <button
          className={look === 'danger' ? 'danger' : 'primary'}
          aria-disabled={isHeld}
          autoFocus={!ask?.field}
        >
          {label}
        </button>
        <button type="button" className="subtle" onClick={onCancel}>
          {t.common.neverMind()}
        </button>
      </div>
    </form>
  );
}

/** What is done shows by itself. This is for what is not done yet. */
export function Outcome({ result }: { result: unknown }) {
  const { outcome } = (result ?? {}) as { outcome?: string };
  if (outcome === 'needs_approval') {
    return <Note>{t.common.awaitsApproval()}</Note>;
  }
  if (outcome !== 'undecided') return null;
  return <Note tone="warn">{t.common.undecided()}</Note>;
}
