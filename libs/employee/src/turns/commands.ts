import { answerApproval, listApprovals, unknownCode, waitingFor } from '@onduty/approvals';
import type { CommandContext } from '@onduty/conversations';
import { saying } from '@onduty/delivery';
import type { Action, Received } from '@onduty/kernel';
import type { Command } from '@onduty/language';
import { listMemories } from '@onduty/memory';
import { whoIs } from '@onduty/people';
import { isWaiting, questionsOf } from '@onduty/questions';
import { isInFolder, listSkills, removalOf } from '@onduty/skills';
import { membershipAction } from './members.js';

/** What a message asks for that is not in its words: the press of a button, or a pairing code. */
export function gestureIn({ data }: Received): Action | undefined {
  const { click, pairing, address, sender } = data;
  if (click) return { type: 'SETTLE_APPROVAL', ...click };
  if (pairing === undefined) return undefined;
  return { type: 'PAIR', digest: pairing, channel: address.channel, userId: sender.id };
}

/** What a command asks for, or nothing if it is none from this person here and now. */
export function actionFor(command: Command, context: CommandContext): Action | undefined {
  const { state, message, turn, newId } = context;
  const { person, language } = turn.speaker;
  const remember = { type: 'REMEMBER', sourceEventId: message.id } as const;

  switch (command.kind) {
    case 'stop':
    case 'resume':
      if (person !== state.config.manager) return undefined;
      return { type: 'SET_PAUSED', paused: command.kind === 'stop' };
    case 'approval':
      return answerApproval(command, context);
    case 'answer':
      // With a code of their own, it was read as an answer before it came here.
      return questionsOf(state, person).some(isWaiting)
        ? unknownCode(command.code, language)
        : undefined;
    case 'whoami':
      return saying(whoIs(state, message, turn));
    case 'stranger':
      return { type: 'ANSWER_STRANGER', stranger: command.stranger, admit: command.admit };
    case 'add_member':
    case 'remove_member':
      return membershipAction(command, context);
    case 'list_approvals':
      return listApprovals(waitingFor(state, person), context);
    case 'list_memories':
      return { type: 'SEND_MESSAGE', ...listMemories(context) };
    case 'list_skills':
      return saying(listSkills(context));
    case 'remove_skill': {
      const removal = removalOf(state, command.name);
      // A model can tell which skill is meant by another name.
      const isKnown = removal.skillId !== undefined || isInFolder(state, removal.name);
      return isKnown || !state.config.model ? removal : undefined;
    }
    case 'prefer':
      return { ...remember, memoryId: newId(), kind: 'preference', text: command.text };
    case 'forget':
    case 'correct': {
      const memory = [...state.memories.values()].find(({ code }) => code === command.code);
      if (!memory) return unknownCode(command.code, language);
      const { memoryId, kind } = memory;
      if (command.kind === 'forget') return { type: 'FORGET', memoryId };
      return { ...remember, memoryId: newId(), kind, text: command.text, replaces: memoryId };
    }
  }
}
