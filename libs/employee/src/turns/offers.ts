import { findParticipant, quotedLine } from '@onduty/conversations';
import type { Held } from '@onduty/delivery';
import {
  conversationKey,
  type Action,
  type Employee,
  type Received,
  type Turn,
} from '@onduty/kernel';
import { readTaskRemark, readYesOrNo } from '@onduty/language';
import { nameOf } from '@onduty/people';
import { definitionOf } from '../action-table.js';
import { messages } from '../messages/index.js';
import type { Understood } from './trigger.js';

export function heldFor(state: Employee, action: Action, readers: string[]): Held {
  const words = definitionOf(action).words?.(state, action) ?? '';
  return { action, words, readers: readers.map((reader) => nameOf(state.config, reader)) };
}

/**
 * What a yes or a no to that question comes to. Undefined for any other message. `later` is the
 * rest of its burst.
 */
export function answerToOffer(
  state: Employee,
  message: Received,
  later: Received[],
  turn: Turn,
): Understood | undefined {
  const { offer, askedByModel } = findParticipant(state, turn.address, turn.speaker.person) ?? {};
  // Under another policy, other people may be the readers.
  if (offer?.policyVersion !== state.governance.policyVersion) return undefined;
  const answer = readYesOrNo(message.data.text);
  if (!answer || !isAnswerTo(state, message, offer.lineId)) return undefined;

  // What follows in the same breath may take a yes back, and words cannot be unsent.
  const agrees = answer === 'yes' && later.every(({ data }) => onlyAgrees(data.text));
  const { notPassedOn, moreAfterYes } = messages[turn.speaker.language];
  const keptBack = {
    type: 'SEND_MESSAGE',
    content: answer === 'no' ? notPassedOn() : moreAfterYes(),
  } as const;
  return {
    settled: {
      inputs: [message.id],
      by: 'rules',
      intent: 'pass_on',
      decision: 'REPLY',
      reason: `They said ${answer} to passing their words on`,
      actions: agrees ? offer.actions : [keptBack],
      turn,
    },
    // The words were for the employee after all, and no model has read them yet.
    leftOver: answer === 'no' && askedByModel === undefined,
  };
}

function onlyAgrees(text: string): boolean {
  return readYesOrNo(text) === 'yes' || readTaskRemark(text) === 'assent';
}

/** It quotes the question, or else that was the last thing said to them before they wrote. */
function isAnswerTo(state: Employee, message: Received, lineId: string | undefined): boolean {
  const tail = state.conversations.get(conversationKey(message.data.address))?.tail ?? [];
  const quoted = message.data.replyTo === undefined ? undefined : quotedLine(state, message);
  const line = quoted ?? tail.findLast(({ person }) => person === undefined);
  return (
    line !== undefined &&
    line.id === lineId &&
    (line.attemptedAt ?? line.at) <= Date.parse(message.at)
  );
}
