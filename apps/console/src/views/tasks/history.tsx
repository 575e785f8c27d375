import type { ReactNode } from 'react';
import { useRead } from '../../api/hooks.js';
import type { ConsoleTaskChange, Task } from '../../api/routes.js';
import { t } from '../../language.js';
import { Section } from '../../parts/page.js';
import { Failure, type Tone } from '../../parts/states.js';
import { Message, Quote, Text, useNames } from '../../parts/text.js';
import { dayOf, inFull, startOfDay, timeOf, useNow } from '../../time.js';
import { actorOf } from '../addressee.js';
import { taskStatusOf } from './words.js';

interface Step {
  id: string;
  at: string;
  tone: Tone;
  content: ReactNode;
}

/** Its moves, with what people did to it and what its executor said on the way. */
export function History({ task }: { task: Task }) {
  const activity = useRead('GET /console/tasks/{id}/activity', { params: { id: task.id } });
  const now = useNow();
  const { changes = [], progress = [] } = activity.data ?? {};
  // Within one instant, a cause comes before the move that it leads to.
  const steps = [
    ...changes.map((change): Step => ({
      ...change,
      tone: 'warn',
      content: <Change change={change} />,
    })),
    ...task.moves.map(stepOfMove),
    ...progress.map(({ id, at, text }): Step => {
      const content = (
        <p className="progress">
          <Text>{text}</Text>
        </p>
      );
      return { id, at, tone: 'plain', content };
    }),
  ].toSorted((one, other) => Date.parse(one.at) - Date.parse(other.at));

  return (
    <Section title={t.tasks.howItWent()}>
      {activity.error && <Failure error={activity.error} retry={() => void activity.refetch()} />}
      <ol className="thread history">
        {steps.map(({ id, at, tone, content }, index) => (
          <li key={id} className={tone}>
            <time dateTime={at} title={inFull(at)}>
              {startOfDay(at) !== startOfDay(steps[index - 1]?.at ?? now) && (
                <span>{dayOf(at)}</span>
              )}
              {timeOf(at)}
            </time>
            <div>{content}</div>
          </li>
        ))}
      </ol>
    </Section>
  );
}

function stepOfMove({ eventId, at, status, reason }: Task['moves'][number]): Step {
  const [tone, label] = taskStatusOf(status);
  const content = (
    <>
      <strong>{label}</strong>
      <p className="quiet">
        <Message>{reason}</Message>
      </p>
    </>
  );
  return { id: eventId, at, tone, content };
}

function Change({ change: { origin, kind, words } }: { change: ConsoleTaskChange }) {
  const actor = actorOf(origin, useNames());
  return (
    <>
      <strong>{t.tasks.changes[kind]({ actor })}</strong>
      {words && <Quote>{words}</Quote>}
    </>
  );
}
