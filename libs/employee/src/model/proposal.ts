import { DecisionKind, Malformed, unionOf, type Proposed } from '@onduty/kernel';
import { z } from 'zod';
import { ACTIONS } from '../action-table.js';
import { withoutNulls } from './tool-schema.js';

export const TOOLS = ACTIONS.flatMap(({ tool }) => tool ?? []);

/** All that a model can say. It has no way to approve, pause, or change the policy. */
export const Proposal = z.object({
  decision: DecisionKind,
  reason: z.string().default('').describe('For the record. Nobody in the chat sees it.'),
  actions: z
    .array(unionOf<Proposed>(TOOLS.map(({ schema }) => schema)))
    .max(12)
    .default([]),
});
export type Proposal = z.infer<typeof Proposal>;

export function parseProposal(value: unknown): Proposal {
  const { data, error } = Proposal.safeParse(withoutNulls(value));
  if (error) throw new Malformed(z.prettifyError(error));

  const speaks = data.actions.some(({ type }) => type === 'SEND_MESSAGE');
  if (data.decision === 'IGNORE' && speaks) throw new Malformed('IGNORE cannot send a message.');
  if (data.decision !== 'IGNORE' && data.decision !== 'WAIT' && data.actions.length === 0) {
    throw new Malformed(`${data.decision} needs an action. Nobody sees the reason.`);
  }
  return data;
}
