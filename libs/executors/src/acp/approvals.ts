import { isDeepStrictEqual } from 'node:util';
import type { ToolCall } from '@onduty/kernel';
import type { CallAnswer } from '@onduty/tasks';
import { sha256 } from '@onduty/text';
import type { SessionFolder } from './folder.js';

const IN_DOUBT = 'It was begun, but nobody knows how it ended. Check before you ask for it again.';

/** The approvers' answers, and the record by which one that is for once is used only once. */
export class Approvals {
  /** Those that the agent had not heard when this attempt began. */
  readonly news: CallAnswer[];
  private readonly refusals: CallAnswer[];

  constructor(
    private readonly answers: CallAnswer[],
    notes: string[],
    private readonly folder: SessionFolder,
  ) {
    const { told, refused } = folder.saved;
    this.news = answers.filter(({ approvalId }) => !told.includes(approvalId));
    const said = sha256(JSON.stringify(notes));
    const refusals = answers.filter(({ answer }) => answer === 'refused');
    for (const { approvalId } of refusals) refused[approvalId] ??= said;
    this.refusals = refusals.filter(({ approvalId }) => refused[approvalId] === said);
  }

  /** The answer that lets this call be made now. */
  for(call: ToolCall): CallAnswer | undefined {
    return this.answers.findLast(
      (one) =>
        isDeepStrictEqual(one.call, call) &&
        (one.answer === 'for_task' || (one.answer === 'once' && this.outcomeOf(one) === undefined)),
    );
  }

  /** A refusal lasts until the person's next words to the agent, which may take it back. */
  isRefused(call: ToolCall): boolean {
    return this.refusals.some((one) => isDeepStrictEqual(one.call, call));
  }

  outcomeOf({ approvalId }: CallAnswer): string | undefined {
    return this.folder.saved.used[approvalId];
  }

  /** To be awaited before the call is made. It takes effect at once, so no second call slips in. */
  use({ approvalId }: CallAnswer, outcome = IN_DOUBT): Promise<void> {
    this.folder.saved.used[approvalId] = outcome;
    return this.folder.save();
  }
}
