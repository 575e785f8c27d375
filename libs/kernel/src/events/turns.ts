import { z } from 'zod';
import { Address, Attachment, Recipient } from '../addresses.js';
import { Spend } from '../config/model.js';
import { freeText, id, instant } from '../fields.js';
import { writtenBy } from './writers.js';

export const ApprovalAnswer = z.enum(['approved', 'rejected', 'returned']);
export type ApprovalAnswer = z.infer<typeof ApprovalAnswer>;

export const DecisionKind = z.enum([
  'REPLY',
  'CREATE_TASK',
  'UPDATE_TASK',
  'SCHEDULE_FOLLOWUP',
  'ASK_HUMAN',
  'WAIT',
  'IGNORE',
  'DELEGATE',
]);
export type DecisionKind = z.infer<typeof DecisionKind>;

export const Outcome = z.enum(['allowed', 'needs_approval', 'refused']);
export type Outcome = z.infer<typeof Outcome>;

export const Limit = z.enum([
  'turn_budget',
  'task_budget',
  'day_budget',
  'strangers_budget',
  'unattended_turns',
]);
export type Limit = z.infer<typeof Limit>;

const offset = z.int().nonnegative();

/** Where it goes; then a call's id, a part of its prompt, and a start and a length in that `text`. */
const Repeat = z.tuple([offset, id, offset, offset, offset]);

/** What the rules keep of an exchange from one turn to the next. The reminders say what that is. */
export interface DialogueState {}

/** From an input to its verdict. The schemas that they hold come from the features. */
export function turnEvents<Action, Dialogue>(
  action: z.ZodType<Action>,
  dialogue: z.ZodType<Dialogue>,
) {
  /** The conversation that a decision is about, and the person who is answered in it. */
  const Turn = z.object({
    address: Address,
    speaker: Recipient,
    dialogue: dialogue.optional(),
    /** The channel's id of the message that is answered. */
    externalId: id.optional(),
    /** A rule picked it out of a group's talk. Nobody asked the employee for anything. */
    overheard: z.literal(true).optional(),
    /** It is about something at a time of the person's choosing, so what it says is not held. */
    timely: z.literal(true).optional(),
    /** The question "shall I do this?" as it was put, and what a yes to it proposes. */
    offer: z
      .object({
        question: freeText,
        actions: z.array(action),
        /** It asks about more than passing words on. */
        isConfirmation: z.literal(true).optional(),
      })
      .optional(),
    /** It has read text that can inform it, and never authorise it. */
    outsideText: z.literal(true).optional(),
    /** The request whose results it reviews, and whose requester's authority it has. */
    review: id.optional(),
    /** Nothing shows that its speaker is in the group: they came with a token, or have left. */
    viaToken: z.literal(true).optional(),
  });

  return {
    'message.received': writtenBy('ingress', {
      address: Address,
      /** The id that the channel gave the message. */
      externalId: id,
      sender: z.object({ id, name: freeText.optional(), timezone: z.string().optional() }),
      text: freeText,
      /** The words of a message that its sender only forwarded. Its `text` is then empty. */
      forwarded: freeText.optional(),
      /** Another message that it quotes. `sender` is a name, for which nobody vouches. */
      quoted: z.object({ text: freeText, sender: freeText.optional() }).optional(),
      mentioned: z.boolean(),
      replyTo: id.optional(),
      sentAt: instant,
      /** The manager's "stop" or "resume", which goes ahead of the queue. */
      urgent: z.literal(true).optional(),
      attachments: z.array(Attachment).optional(),
      /** It is the press of a button, and has no words. */
      click: z
        .object({ approvalId: id, answer: ApprovalAnswer, forTask: z.literal(true).optional() })
        .optional(),
      /** It held a pairing code, of which only this SHA-256 is kept. */
      pairing: z.string().optional(),
      /** It came with its sender's own token, which does not show that they are in its group. */
      viaToken: z.literal(true).optional(),
      /** Its sender was over the rate limit, so its words were not kept. */
      throttled: z.literal(true).optional(),
    }),
    /** Actions asked for through the API, which are decided and judged like any others. */
    'request.submitted': writtenBy('api', {
      actions: z.array(action).min(1),
      /** Digests of its caller's `Idempotency-Key`, and of all that was sent with that. */
      idempotency: z.object({ key: id, fingerprint: id }).optional(),
    }),

    /** Reserves what a model may spend on some inputs, before it is called. */
    'turn.started': writtenBy('loop', {
      inputs: z.array(id).min(1),
      /** The employee's date, against whose budget it counts. */
      day: z.iso.date(),
      reserved: Spend,
      /** Nobody is waiting for it, so it counts against the pace of such turns. */
      paced: z.boolean(),
      /** The stranger against whose part of the day it counts. */
      stranger: id.optional(),
    }),
    /** One call: what the model saw, what it said, and why that could not be used if it could not. */
    'model.called': writtenBy('loop', {
      model: z.string(),
      /** Only what earlier calls of the turn do not have. */
      prompt: z.array(
        z.object({
          role: z.enum(['system', 'user']),
          text: freeText,
          /** What is left out of `text`, since an earlier call holds it. The API puts it back. */
          repeats: z.array(Repeat).optional(),
        }),
      ),
      output: freeText.optional(),
      problem: freeText.optional(),
      spent: Spend,
    }),
    /** One look-up, with its result as the model read it. */
    'lookup.finished': writtenBy('loop', {
      tool: freeText,
      arguments: freeText,
      result: freeText,
      failed: z.literal(true).optional(),
      outsideText: z.literal(true).optional(),
    }),
    /** Frees the reservation. A turn whose owner died is charged all of it. */
    'turn.ended': writtenBy('loop', { turnId: id, spent: Spend }),

    'decision.made': writtenBy('loop', {
      /** The events that this settles. Empty if another decision of the same commit does. */
      inputs: z.array(id),
      by: z.enum(['rules', 'model', 'api']).default('rules'),
      intent: z.string(),
      decision: DecisionKind,
      reason: freeText,
      actions: z.array(action),
      turn: Turn.optional(),
      /** The limit that kept a model out of it. */
      limit: Limit.optional(),
    }),
    'input.set_aside': writtenBy('loop', { inputs: z.array(id).min(1), reason: freeText }),
    'verdict.reached': writtenBy('coordinator', {
      decisionId: id,
      /** `refused` when nothing of the decision goes ahead. */
      outcome: Outcome,
      rule: z.string(),
      policyVersion: z.int(),
      /** Each action that does not go ahead, by its index in the decision. */
      refusals: z
        .array(
          z.object({
            action: z.int(),
            rule: z.string(),
            /** The keys of the people who may ask for it. */
            mayAsk: z.array(z.string()).optional(),
            /** The operations that this person could have named. */
            operations: z.array(z.string()).optional(),
          }),
        )
        .optional(),
      /** The fault that kept the decision from being judged or carried out. */
      error: freeText.optional(),
    }),
  } as const;
}
