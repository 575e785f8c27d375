import {
  following,
  type EventOf,
  type Language,
  type Moment,
  type Remedy,
  type TaskChange,
} from '@onduty/events';
import type { Task } from '@onduty/state';
import type { Symptom } from './tasks.js';

const FOR_THE_WORKER: Record<Symptom, string> = {
  silent: 'You have reported no progress for a while. Say where you are, or what blocks you.',
  repeating: 'You keep repeating the same steps. Try another way, or say what blocks you.',
  drifting: 'Your recent steps do not seem to serve the goal. Read it again and return to it.',
};

const FOR_THE_PERSON: Record<Language, Record<Symptom, string>> = {
  en: {
    silent: 'It has shown no progress for a long time.',
    repeating: 'It keeps repeating the same steps.',
    drifting: 'It seems to have drifted from what you asked for.',
  },
  zh: {
    silent: '它已经很久没有进展了。',
    repeating: '它一直在重复同样的步骤。',
    drifting: '它似乎偏离了你的要求。',
  },
};

/** The watchdog's only way to touch a task: a request, which the validator judges. */
export function requestFor(
  acted: EventOf<'incident.acted_on'>,
  task: Task,
  symptom: Symptom,
  moment: Moment,
): EventOf<'request.submitted'> {
  const change = changeFor(acted.data.remedy, symptom, task.requester.recipient.language);
  return following(acted, moment)('request.submitted', {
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
      return { kind, words: FOR_THE_PERSON[language][symptom] };
    case 'cancel':
      return { kind, reason: FOR_THE_PERSON[language][symptom] };
  }
}
