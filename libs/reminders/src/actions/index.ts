import { defineRefusals } from '@onduty/kernel';
import { messages } from '../messages/index.js';
import { createCommitment } from './create-commitment.js';
import { followUpTimer } from './follow-up.js';
import { setZone } from './set-zone.js';
import { undo } from './undo.js';
import { updateCommitment } from './update-commitment.js';

export const REMINDER_ACTIONS = [
  createCommitment,
  updateCommitment,
  followUpTimer,
  undo,
  setZone,
] as const;

export const REMINDER_REFUSALS = defineRefusals(messages, {
  'off-the-point': 'The new words of a reminder must contain its description, word for word.',
  'commitment-ended': 'There is no such open commitment.',
  'timer-superseded': 'That timer is not due.',
  'too-many-reminders': 'This person has too many open commitments.',
  'follow-up-too-soon': 'Your own follow-up must be at least 10 minutes away.',
  'follow-up-chain': 'You have followed this up often enough. Tell the person where it stands.',
  'no-repeating-follow-up': 'Your own follow-up must be a single timer that does not repeat.',
  'too-many-asked': 'At most 50 people can be asked at once.',
  'answer-too-long': 'An answer has at most 4,000 characters.',
  'answer-in-words': 'A question for a digest can only be answered by its person, or cancelled.',
  'digest-fixed': 'A digest can only be cancelled, or given one new deadline before it goes out.',
  'does-not-repeat': 'Only a repeating reminder has occurrences to skip or move.',
  'nothing-due': 'No occurrence of that repeat awaits an answer. Skip the next one, or cancel it.',
  'needs-new-approval':
    'It was approved as it is. It can be skipped or cancelled, or asked for anew.',
  'not-own-words': "A colleague's reminder takes only the speaker's own words, exactly.",
  'nobody-to-chase': 'A whole group cannot be chased.',
  'nothing-to-undo': 'The speaker has changed nothing here in the last day that is left to undo.',
  'cannot-undo': "The speaker's last request changed no reminder, and cannot be undone this way.",
  'same-zone': 'That is their zone already.',
  'too-many-trips': 'They have too many trips ahead.',
  'cannot-drop': 'Only what its owner has said can make a reminder needless.',
});

declare module '@onduty/kernel' {
  interface ActionTable {
    reminders: typeof REMINDER_ACTIONS;
  }

  interface Refusals {
    reminders: typeof REMINDER_REFUSALS;
  }
}
