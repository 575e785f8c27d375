import { filesInReach, labelsIn } from '@onduty/attachments';
import type { Line, News } from '@onduty/conversations';
import { isWithin } from '@onduty/delivery';
import {
  clockOf,
  firstThatFit,
  hourAndMinute,
  lastThatFit,
  NOT_SHOWN,
  shareOut,
  sourcesOf,
  type Employee,
  type Scope,
  type Turn,
} from '@onduty/kernel';
import { canRecall, recallMemories, type Memory } from '@onduty/memory';
import {
  attribution,
  canSee,
  hasOutsideWords,
  identify,
  isOutsideLine,
  isSamePerson,
  isStranger,
  personOf,
  profileOf,
  scopeOfLine,
  scopeOfParty,
  viewerOfTurn,
} from '@onduty/people';
import {
  commitmentsVisible,
  conditionInWords,
  isOutsideCommitment,
  type Commitment,
} from '@onduty/reminders';
import { meetingsKnown, recordIdOf, routinesKnown } from '@onduty/routines';
import { tasksVisible } from '@onduty/tasks';
import { clip } from '@onduty/text';
import { localTime } from '@onduty/time';
import { definitionOf } from '../action-table.js';
import { plainLineQuoted, quotesItsThread } from '../turns/outside-text.js';
import type { Trigger } from '../turns/trigger.js';
import { judge } from '../validator.js';
import { linesBefore } from './conversation.js';

const CHARACTERS = {
  messages: 8000,
  quotes: 8000,
  conversation: 6000,
  commitments: 2500,
  tasks: 3000,
  memories: 3000,
  preferences: 1500,
  handled: 1000,
  due: 3000,
  news: 8000,
  routines: 1500,
  meetings: 1500,
};

/**
 * What changes from turn to turn, each part under its own size, as far as its readers can see it.
 * It holds no outside text but what `withOutsideText` has marked the turn for.
 */
export function contextOf(state: Employee, trigger: Trigger, now: number) {
  const { turn, messages, commitments } = trigger;
  const { address, speaker } = turn;
  const clock = (instant: number) => clockOf(instant, speaker.zone);
  const viewer = viewerOfTurn(turn);
  const isVisible = (scope: Scope) => canSee(state, viewer, scope, now);
  const memories = [...state.memories.values()].filter((one) => canRecall(state, viewer, one, now));
  const texts = shareOut(
    messages.map(({ data }) => data.forwarded ?? data.text),
    CHARACTERS.messages,
  );
  const quotes = quotesOf(state, trigger, now);
  const files = filesInReach(state, trigger, now);
  const topic = [...texts, ...commitments.map(({ description }) => description)].join('\n');
  const isShown = (commitment: Commitment) =>
    commitments.includes(commitment) || !isOutsideCommitment(state, commitment, speaker.person);
  const describe = (commitment: Commitment) => ({
    id: commitment.id,
    kind: commitment.kind,
    description: isShown(commitment) ? clip(commitment.description, 250) : NOT_SHOWN,
    owner: commitment.requester && commitment.owner.person,
    requester: commitment.requester?.recipient.person,
    only_if: isShown(commitment) ? conditionInWords(commitment) : undefined,
    due: clock(commitment.dueAt),
    status: commitment.status,
    repeats: commitment.recurrence && true,
    result: commitment.kind === 'look' ? resultOf(state, commitment) : undefined,
  });
  const open = commitmentsVisible(state, viewer, now).filter(
    ({ kind }) => kind !== 'report' && kind !== 'look',
  );
  const tasks = tasksVisible(state, turn, isVisible).filter(
    ({ id, part_of: requestId = id }) => requestId !== turn.review,
  );

  return {
    now: { time: clock(now), zone: speaker.zone, ...availabilityOf(state, now) },
    where: { conversation_id: address.conversation, group: address.group },
    speaker: describeSpeaker(state, turn, memories),
    memories: firstThatFit(recallMemories(topic, memories), CHARACTERS.memories),
    commitments: firstThatFit(
      open.sort((a, b) => a.dueAt - b.dueAt).map(describe),
      CHARACTERS.commitments,
    ),
    tasks: firstThatFit(tasks, CHARACTERS.tasks),
    ...(state.routines.all.size > 0 && routinesOf(state, turn, now)),
    approvals_waiting: [...state.approvals.pending].filter(
      ({ requester }) => requester && isVisible(scopeOfParty(requester)),
    ).length,
    conversation: lastThatFit(
      conversationOf(state, trigger, isVisible, (id) => labelsIn(files, id)),
      CHARACTERS.conversation,
    ),
    due: firstThatFit(commitments.map(describe), CHARACTERS.due),
    already_handled: firstThatFit(handledIn(state, trigger, now), CHARACTERS.handled),
    new_messages: messages.map(({ id, data }, index) => ({
      at: clock(Date.parse(data.sentAt)),
      [data.forwarded === undefined ? 'text' : 'forwarded_from_somebody_else']: texts[index],
      quoting: quotes[index],
      attachments: labelsIn(files, id),
    })),
    ...(trigger.news && newsOf(trigger.news)),
    request: trigger.review?.summary,
  };
}

function quotesOf(state: Employee, { turn, messages }: Trigger, now: number) {
  const quotes = messages.map((message) => {
    const { quoted } = message.data;
    const line = quoted && plainLineQuoted(state, message, turn, now);
    if (line) return { from: authorOf(state, line), text: line.text };
    if (quoted && quotesItsThread(message)) return { id: message.id, text: NOT_SHOWN };
    return quoted && { from: quoted.sender, text: quoted.text };
  });
  const texts = shareOut(
    quotes.map((quote) => quote?.text ?? ''),
    CHARACTERS.quotes,
  );
  return quotes.map((quote, index) => quote && { ...quote, text: texts[index] });
}

function authorOf({ config }: Employee, { person }: Line): string {
  return person === undefined ? 'you' : attribution(config, { person });
}

function resultOf({ tasks }: Employee, { taskId = '' }: Commitment): string {
  return clip(tasks.all.get(taskId)?.reason ?? '', 1000);
}

function routinesOf(state: Employee, turn: Turn, now: number) {
  const routines = routinesKnown(state, turn, now).map(({ name, spec, paused }) => ({
    name,
    kind: spec.kind,
    title: spec.title,
    sources: Object.keys(sourcesOf(spec)),
    focus: spec.preferences.focus && clip(spec.preferences.focus, 200),
    leave_out: spec.preferences.leaveOut,
    paused: paused && true,
  }));
  const meetings = meetingsKnown(state, turn, now).map((meeting) => ({
    id: recordIdOf(meeting),
    title: NOT_SHOWN,
    starts: clockOf(Date.parse(meeting.startsAt), turn.speaker.zone),
    ends: clockOf(Date.parse(meeting.endsAt), turn.speaker.zone),
  }));
  return {
    routines: firstThatFit(routines, CHARACTERS.routines),
    meetings: firstThatFit(meetings, CHARACTERS.meetings),
  };
}

function newsOf(news: News[]) {
  // The fewer the items, the more of each there is room for.
  const count = news.flatMap(({ items }) => items).length;
  const detailLength = Math.max(300, CHARACTERS.news / 2 / count);
  const all = news.flatMap(({ from, items, instruction }) =>
    items.map(({ title, url, detail }) => ({
      from,
      instruction: instruction && clip(instruction, 300),
      title: clip(title, 300),
      url,
      detail: detail && clip(detail, detailLength),
    })),
  );
  const shown = firstThatFit(all, CHARACTERS.news);
  return { news: shown, news_left_out: all.length - shown.length };
}

/** By the policy, or else by a platform's directory. */
function superiorOf({ config, people }: Employee, person: string): string | undefined {
  const { reportsTo, channels = {} } = personOf(config, person) ?? {};
  const { channel, managerId } =
    profileOf(people, channels, 'managerId') ?? people.profiles.get(person) ?? {};
  if (reportsTo !== undefined || channel === undefined || managerId === undefined) return reportsTo;

  const superior = identify(config, channel, managerId);
  const name = people.profiles.get(superior)?.name;
  return isStranger(config, superior) ? attribution(config, { person: superior, name }) : superior;
}

function availabilityOf(state: Employee, now: number) {
  const { workingHours: hours, timezone } = state.config;
  return {
    your_status: statusOf(state),
    your_working_hours:
      hours && `${hourAndMinute(hours.from)}-${hourAndMinute(hours.to)} ${timezone}`,
    within_working_hours: hours && isWithin(hours, localTime(now, timezone).minuteOfDay),
  };
}

function statusOf({ governance, tasks, approvals }: Employee): string {
  if (governance.paused) return 'paused';
  const waiting = [...tasks.open].filter(({ status }) =>
    ['blocked', 'need_confirmation'].includes(status),
  );
  if (tasks.open.size > waiting.length) return 'busy';
  return waiting.length + approvals.pending.size > 0 ? 'waiting for a person' : 'available';
}

function describeSpeaker(state: Employee, { speaker }: Turn, memories: Memory[]) {
  const { config } = state;
  const listed = personOf(config, speaker.person);
  const stated = memories
    .filter(
      ({ kind, person }) => kind === 'preference' && isSamePerson(config, speaker.person, person),
    )
    .map(({ memoryId: id, text }) => ({ id, text }));
  const configured = (listed?.preferences ?? []).map((text) => ({ text }));
  const colleagueOrNot = listed ? 'a colleague' : 'not one of your people';
  return {
    key: speaker.person,
    name: speaker.name && attribution(config, speaker),
    relationship: speaker.person === config.manager ? 'your manager' : colleagueOrNot,
    role: listed?.role,
    reports_to: superiorOf(state, speaker.person),
    language: speaker.language,
    preferences: lastThatFit([...configured, ...stated], CHARACTERS.preferences),
  };
}

function conversationOf(
  state: Employee,
  trigger: Trigger,
  isVisible: (scope: Scope) => boolean,
  attachmentsOf: (id: string) => string[] | undefined,
) {
  const { turn } = trigger;
  return linesBefore(state, trigger)
    .filter((line) => isVisible(scopeOfLine(line, turn.address)))
    .map((line) => {
      const { id, text, quoted, outsideText } = line;
      const speaker = turn.speaker.person;
      return {
        id: isOutsideLine(state, line, speaker) ? id : undefined,
        from: authorOf(state, line),
        at: clockOf(line.sentAt ?? line.at, turn.speaker.zone),
        kind: outsideText,
        text: hasOutsideWords(state, line, speaker) ? NOT_SHOWN : text,
        quoting: quoted && NOT_SHOWN,
        attachments: attachmentsOf(id),
      };
    });
}

/** What the rules settled, so that the model neither repeats it nor takes a refused part for done. */
function handledIn(state: Employee, { cause, settled }: Trigger, now: number): string[] {
  const { refusals } = judge(state, { ...cause, type: 'decision.made', data: settled }, now);
  const refused = new Set(refusals.map(({ action }) => action));
  return settled.actions.flatMap((action, index) => {
    const summary = definitionOf(action).summary?.(action);
    if (summary === undefined) return [];
    return refused.has(index) ? `refused, and the speaker is told why: ${summary}` : summary;
  });
}
