import { quotedLine, type Line } from '@onduty/conversations';
import {
  clockOf,
  LookupFailed,
  read,
  shareOut,
  type Decision,
  type LogEvent,
  type LookupContext,
  type LookupDefinition,
} from '@onduty/kernel';
import { attribution, scopeOfParty } from '@onduty/people';
import { scopeOfRoutine } from '@onduty/routines';
import { z } from 'zod';
import { intentionOf } from '../action-table.js';
import { explain } from '../refusal-table.js';
import { findRecord, isVisible } from './records.js';
import { linesVisible } from './story.js';

const LAST_MESSAGES = 3;
/** A repeat's story is long. It begins with the request, and ends with the latest occurrence. */
const FIRST_STEPS = 3;
const LAST_STEPS = 4;
const ARGUMENTS_CHARACTERS = 400;

const Fields = z.object({ id: z.string().optional() });

interface Step {
  at: string;
  isOutsideText?: boolean;
  facts: object;
}

export const why: LookupDefinition<z.infer<typeof Fields>> = {
  name: 'why',
  description: 'Tells what led to a record, or with no id to your last messages here.',
  schema: Fields,

  *run(context, { id }) {
    const { zone } = context.trigger.turn.speaker;
    const stories = [];
    for (const subject of subjectsOf(context, id)) {
      const events = yield* read('story', { id: subject.id });
      const itself = events.findIndex((event) => event.id === subject.id);
      const causes = itself === -1 ? events : events.slice(0, itself + 1);
      const steps = causes.flatMap((event) => stepOf(context, event, causes) ?? []);
      const middle = Math.max(0, steps.length - FIRST_STEPS - LAST_STEPS);
      stories.push({ subject, steps: steps.toSpliced(FIRST_STEPS, middle) });
    }
    return {
      data: stories.map(({ subject, steps }) => ({
        your_message_at: subject.at && clockOf(subject.at, zone),
        steps: steps.map(({ at, facts }) => ({ at: clockOf(Date.parse(at), zone), ...facts })),
      })),
      isOutsideText: stories.some(({ steps }) => steps.some((step) => step.isOutsideText)),
    };
  },
};

function subjectsOf(context: LookupContext, id: string | undefined): { id: string; at?: number }[] {
  const own = linesVisible(context).filter(({ person }) => person === undefined);
  if (id !== undefined) {
    const record = findRecord(context, id);
    const subject = record ? { id: record.eventId ?? id } : own.find((line) => line.id === id);
    if (!subject) throw new LookupFailed('You have no record with that id here.');
    return [subject];
  }
  const isQuoted = (line: Line) =>
    context.trigger.messages.some((message) => quotedLine(context.state, message) === line);
  const lines = own.some(isQuoted) ? own.filter(isQuoted) : own;
  if (lines.length === 0) throw new LookupFailed('You have said nothing here lately.');
  return lines.slice(-LAST_MESSAGES).reverse();
}

/** It gives nobody's words, which may have been recalled since. The history has those. */
function stepOf(context: LookupContext, event: LogEvent, story: LogEvent[]): Step | undefined {
  const { state } = context;
  const { type, at, origin, data } = event;
  const who = 'person' in origin ? origin.person : undefined;
  const name = who && attribution(state.config, { person: who });

  switch (type) {
    case 'message.received': {
      const isSeen = isVisible(context, { people: [who ?? ''], address: data.address });
      return {
        at,
        facts: isSeen ? { message_from: name } : { message: 'in another conversation' },
      };
    }
    case 'request.submitted':
      return { at, facts: { request: 'through the console or the API' } };
    case 'timer.fired':
      return { at, facts: { timer: 'fell due' } };
    case 'run.queued': {
      const routine = state.routines.all.get(data.routine);
      const isSeen = routine !== undefined && isVisible(context, scopeOfRoutine(state, routine));
      return { at, facts: { routine: isSeen ? data.routine : 'one ran', trigger: data.trigger } };
    }
    case 'event.received':
    case 'watch.found':
    case 'meeting.near':
      if (!isVisible(context, scopeOfParty(data.to))) return undefined;
      return { at, isOutsideText: true, facts: { news_from: data.from } };
    case 'approval.settled': {
      const by = data.by && attribution(state.config, { person: data.by });
      return { at, facts: { approval: data.status, by } };
    }
    case 'task.concluded':
      return { at, facts: { task_ended: data.conclusion.status } };
    case 'decision.made':
      return stepOfDecision(context, event, story);
    default:
      return undefined;
  }
}

/** Its turn saw only what its own readers could, so whoever can see those may hear its reasons. */
function stepOfDecision(
  context: LookupContext,
  decision: Decision,
  story: LogEvent[],
): Step | undefined {
  const { turn, by, reason, actions } = decision.data;
  const scope = turn && scopeOfParty({ recipient: turn.speaker, address: turn.address });
  if (!scope || !isVisible(context, scope)) return undefined;

  const lookups = story
    .filter((event) => event.type === 'lookup.finished')
    .filter(({ causeId }) => causeId === decision.causeId)
    .map(({ data }) => `${data.tool} ${data.arguments}`);
  const verdict = story
    .filter((event) => event.type === 'verdict.reached')
    .find(({ data }) => data.decisionId === decision.id);
  const isAnothers = turn.speaker.person !== context.trigger.turn.speaker.person;
  return {
    at: decision.at,
    isOutsideText: by === 'model' && (turn.outsideText === true || isAnothers),
    facts: {
      decided_by: by === 'model' ? 'you' : 'your rules',
      looked_up: lookups.length > 0 ? shareOut(lookups, ARGUMENTS_CHARACTERS) : undefined,
      decided_to: [...new Set(actions.map((action) => intentionOf(action, 'en')))],
      reason,
      verdict: verdict && `${verdict.data.outcome}, by the rule ${verdict.data.rule}`,
      refused_because: verdict?.data.refusals?.map(explain),
    },
  };
}
