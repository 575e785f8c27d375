import { messages } from './messages/index.js';
import { following, type EventOf, type Language, type Tick } from '@onduty/kernel';
import type { Task, TaskChange } from '@onduty/tasks';
import type { Symptom } from './checks/tasks.js';
import type { Remedy } from './events.js';

const FOR_THE_WORKER: Record<Symptom, string> = {
  silent: 'You have reported no progress for a while. Say where you are, or what blocks you.',
  repeating: 'You keep repeating the same steps. Try another way, or say what blocks you.',
  drifting: 'Your recent steps do not seem to serve the goal. Read it again and return to it.',
};

/** The watchdog's only way to touch a task: a request, which the validator judges. */
export function remedyRequest(
  acted: EventOf<'incident.acted_on'>,
  task: Task,
  symptom: Symptom,
  tick: Tick,
): EventOf<'request.submitted'> {
  const change = changeFor(acted.data.remedy, symptom, task.requester.recipient.language);
  return following(acted, tick)('request.submitted', {
    actions: [{ type: 'UPDATE_TASK', taskId: task.taskId, change }],
  });
}

function changeFor(kind: Remedy, symptom: Symptom, language: Language): TaskChange {
  switch (kind) {
    case 'nudge':
      return { kind, words: FOR_THE_WORKER[symptom] };
    case 'retry':
      return { kind };
    case 'escalate':
      return { kind, words: messages[language][symptom]() };
    case 'cancel':
      return { kind, reason: messages[language][symptom]() };
  }
}
