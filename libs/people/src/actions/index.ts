import { defineRefusals } from '@onduty/kernel';
import { messages } from '../messages/index.js';
import { addMember } from './add-member.js';
import { answerStranger } from './answer-stranger.js';
import { issueToken } from './issue-token.js';
import { offerPairing } from './offer-pairing.js';
import { pair } from './pair.js';
import { removeMember } from './remove-member.js';
import { revokeToken } from './revoke-token.js';

export const PEOPLE_ACTIONS = [
  offerPairing,
  pair,
  answerStranger,
  addMember,
  removeMember,
  issueToken,
  revokeToken,
] as const;

export const PEOPLE_REFUSALS = defineRefusals(messages, {
  'unknown-person': 'There is no such person.',
  'name-taken': 'A member has that name already.',
  'is-a-member': 'A member cannot be blocked.',
  'member-in-file': 'Somebody who is listed in employee.yaml is removed only there.',
  'unknown-token': 'There is no such token.',
  'link-used': 'The link has been used. Run "onduty console" for another.',
  'unknown-pairing': 'That pairing code is wrong, used or expired.',
  'paired-already': "That id is somebody else's already.",
});

declare module '@onduty/kernel' {
  interface ActionTable {
    people: typeof PEOPLE_ACTIONS;
  }

  interface Refusals {
    people: typeof PEOPLE_REFUSALS;
  }
}
