import {
  allow,
  id,
  onlyFor,
  oversees,
  refuse,
  underTrace,
  type ActionContext,
  type ActionDefinition,
  type ActionResult,
  type LogEvent,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { queuedTextOf, type Outgoing } from '../state.js';
import { goesWithOthers, messageNamed, waitingMessage, withdraw } from '../withdraw.js';

const SettleMessage = z.object({
  type: z.literal('SETTLE_MESSAGE'),
  messageId: id,
  resend: z.boolean(),
});
type SettleMessage = z.infer<typeof SettleMessage>;

export const settleMessage: ActionDefinition<SettleMessage> = {
  schema: SettleMessage,
  intention: (language, { resend }) =>
    messages[language].intentions[resend ? 'resend' : 'dismiss'](),
  onlyFrom: 'command',
  authorize,
  execute,
};

function authorize(context: RuleContext, { messageId, resend }: SettleMessage): Ruling {
  const { state } = context;
  if (!oversees(context)) return onlyFor(state.config.manager);
  if (state.outbox.givenUp.has(messageId)) return allow('manager');
  const waiting = waitingMessage(state, messageId);
  if (waiting && !(resend && goesWithOthers(state, waiting))) return allow('manager');
  return refuse(state.outbox.messages.has(messageId) ? 'on-its-way' : 'unknown-message');
}

function execute(asked: ActionContext, { messageId, resend }: SettleMessage): ActionResult {
  const { givenUp } = asked.state.outbox;
  const message = messageNamed(asked.state, messageId);
  const context = underTrace(asked, message.cause);
  const facts = [
    ...withdraw(context.emit, givenUp.has(messageId) ? [] : [message]),
    context.emit('message.settled', { messageId, answer: resend ? 'resent' : 'dismissed' }),
    ...(resend ? [copyOf(context, message)] : []),
  ];
  return { facts, lines: [] };
}

/** A person has asked for it, so it goes at once. What it was about may have ended since. */
function copyOf({ state, emit, ports }: ActionContext, message: Outgoing): LogEvent {
  const { address, detour, recipient, kind, commitmentId, fulfils, approvalId } = message;
  const isOpen = (id = '') => ports.isHeld(state, id);
  return emit('message.queued', {
    address: detour?.home ?? address,
    recipient,
    kind,
    pace: 'now',
    text: queuedTextOf(message),
    outsideText: message.outsideText,
    file: message.file,
    commitmentId: isOpen(commitmentId) ? commitmentId : undefined,
    fulfils: fulfils?.filter(isOpen),
    approvalId: isOpen(approvalId) ? approvalId : undefined,
    taskId: message.taskId,
    questionId: message.questionId,
    dueAt: message.dueAt,
    isTrouble: message.isTrouble,
    reportsOn: message.reportsOn,
    resends: message.id,
  });
}
