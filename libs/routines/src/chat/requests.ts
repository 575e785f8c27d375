import { tailOf, type Line, type MessageContext } from '@onduty/conversations';
import { OwnPart, type Action, type Language, type Source } from '@onduty/kernel';
import { readPlaces, readRoutineRequest, type Places, type RoutineRequest } from '@onduty/language';
import { canSee, scopeOfLine, viewerOfTurn } from '@onduty/people';
import { executorsAllowed } from '@onduty/tasks';
import { mentions } from '@onduty/text';
import { retime } from '@onduty/time';
import type { RoutineChange } from '../actions/change-routine.js';
import { messages } from '../messages/index.js';
import type { Routine } from '../state.js';
import { byLabel, fromToday, newRoutine, pollInterval, whenQuietFor } from './define.js';
import { historyOf, listOf, routinesKnown } from './known.js';
import { meantBy, type Control } from './meant.js';
import { narrowed, sourcesAt } from './places.js';

type Request<Kind> = Extract<RoutineRequest, { kind: Kind }>;

const say = (content: string): Action[] => [{ type: 'SEND_MESSAGE', content }];

/** What a message asks of the employee's routines. `before` is the rest of its burst so far. */
export function routineActions(heard: MessageContext, before: string[]): Action[] {
  const request = requestIn(heard, heard.text) ?? requestAnswered(heard);
  if (!request) return [];
  const speaker = { ...heard.turn.speaker, language: request.language };
  const said = { ...heard, turn: { ...heard.turn, speaker } };

  switch (request.kind) {
    case 'list':
      return say(listOf(routinesKnown(said.state, said.turn, said.now), said.turn, said.sentAt));
    case 'create':
    case 'watch': {
      const sources = sourcesIn(said, request, before).flatMap((source) =>
        narrowed(source, request.parts),
      );
      if (request.refersBack && sources.length === 0) return say(messagesOf(request).whichLink());
      return request.kind === 'watch'
        ? watch(said, request, sources)
        : brief(said, request, sources);
    }
    default:
      return control(said, request, sourcesIn(said, request, before));
  }
}

function messagesOf({ language }: { language: Language }) {
  return messages[language].chat;
}

function requestIn(
  { state, turn, sentAt, now }: MessageContext,
  text: string,
): RoutineRequest | undefined {
  const { calendar, name: employeeName } = state.config;
  const known = state.routines.all.size > 0 ? routinesKnown(state, turn, now) : [];
  // People call a collection by what it collects: "pause the stand-up".
  const names = known.flatMap(({ name, spec }) =>
    spec.kind === 'collection' && spec.title ? [name, spec.title] : name,
  );
  return readRoutineRequest(text, {
    now: sentAt,
    zone: turn.speaker.zone,
    calendar,
    employeeName,
    names,
  });
}

function linesHere({ state, turn, now }: MessageContext): Line[] {
  const tail = tailOf(state, turn.address);
  return tail.filter((line) =>
    canSee(state, viewerOfTurn(turn), scopeOfLine(line, turn.address), now),
  );
}

/** A link, in answer to "which one?", completes the request before it. */
function requestAnswered(said: MessageContext): RoutineRequest | undefined {
  if (!said.text.includes('/')) return undefined;
  const { person } = said.turn.speaker;
  const [asked, question] = linesHere(said)
    .filter((line) => (line.person ?? line.to) === person)
    .slice(-2);
  const wasAsked = Object.values(messages).some(({ chat }) => chat.whichLink() === question?.text);
  if (!wasAsked || asked?.person === undefined || question?.person !== undefined) return undefined;

  const request = requestIn(said, asked.text);
  const { urls, repos } = readPlaces(said.text);
  if (!request || !('urls' in request) || urls.length + repos.length === 0) return undefined;
  return { ...request, urls, repos, refersBack: false };
}

function sourcesIn(said: MessageContext, places: Places, before: string[]): Source[] {
  // Only people's links: the employee's own were copied from outsiders.
  const earlier = linesHere(said).flatMap(({ person, text }) => (person === undefined ? [] : text));
  return sourcesAt(places, [...earlier, ...before]);
}

function watch(
  { state, newId }: MessageContext,
  request: Request<'watch'>,
  sources: Source[],
): Action[] {
  const { words: title, until } = request;
  return sources.map((source) => {
    const everyMs = pollInterval(request.everyMs);
    return newRoutine(
      state,
      { kind: 'watch', title, source, everyMs, preferences: { until } },
      newId(),
    );
  });
}

function brief(said: MessageContext, request: Request<'create'>, linked: Source[]): Action[] {
  const { state, sentAt, newId } = said;
  const { about, words: title } = request;
  const schedule = fromToday(state, request.schedule, sentAt);
  const wanted = [...linked, ...sourcesAbout(about, said.turn.address.group)];
  if (wanted.length > 0) {
    const sources = byLabel(wanted);
    const whenQuiet = request.onlyNews ? 'silent' : whenQuietFor(wanted);
    const preferences = { whenQuiet, focus: title || undefined };
    return [newRoutine(state, { kind: 'brief', title, schedule, sources, preferences }, newId())];
  }

  if (state.config.model) return [];
  const [expert, ...others] = executorsAllowed(state.config).filter(([name, { keywords }]) =>
    [name, ...keywords].some((keyword) => mentions(title, keyword)),
  );
  if (!expert || others.length > 0) return say(messagesOf(request).whatToRead());
  const work = { executor: expert[0], goal: title };
  return [newRoutine(state, { kind: 'task', title, schedule, work }, newId())];
}

function sourcesAbout(about: Request<'create'>['about'], isInGroup: boolean): Source[] {
  if (about === 'other') return [];
  // In a direct chat "this group" names none, and a group cannot be shown somebody's others.
  if (about === 'this-group' || about === 'my-groups')
    return isInGroup === (about === 'this-group') ? [{ kind: 'chat' }] : [];
  return [{ kind: 'own', include: about === 'everything' ? OwnPart.options : [about] }];
}

function askWhich(said: MessageContext, request: Control, routines: Routine[]): Action[] {
  return say(`${messagesOf(request).which()}\n${listOf(routines, said.turn, said.sentAt)}`);
}

function noneMeant(said: MessageContext, request: Control, known: Routine[]): Action[] {
  const { config, commitments } = said.state;
  if (known.length === 0) return request.name === '' ? say(messagesOf(request).none()) : [];
  // "Cancel the daily stand-up" may well be about a reminder.
  const mayBeReminder = () =>
    [...commitments.all.values()].some(({ description }) => mentions(description, request.name));
  const isForOthers = request.name !== '' && (config.model !== undefined || mayBeReminder());
  return isForOthers ? [] : askWhich(said, request, known);
}

function control(said: MessageContext, request: Control, places: Source[]): Action[] {
  const chat = messagesOf(request);
  const known = routinesKnown(said.state, said.turn, said.now);
  const [routine, ...others] = meantBy(known, request, places);
  if (!routine) return noneMeant(said, request, known);
  if (others.length > 0) return askWhich(said, request, [routine, ...others]);

  const { name, paused, run } = routine;
  const change = (how: RoutineChange): Action[] => [
    { type: 'CHANGE_ROUTINE', routine: name, change: how },
  ];
  switch (request.kind) {
    case 'history':
      // It has what sources said of their faults.
      return say(historyOf(routine, said.turn, said.sentAt)).map((one) => ({
        ...one,
        outsideText: true,
      }));
    case 'run':
    case 'dry_run':
      return change({ kind: 'run', runId: said.newId(), dry: request.kind === 'dry_run' });
    case 'pause':
      return paused ? say(chat.alreadyPaused({ name })) : change({ kind: 'pause' });
    case 'resume':
      if (paused) return change({ kind: 'resume' });
      return run?.phase === 'over_budget'
        ? change({ kind: 'resume_run', runId: run.id })
        : say(chat.notPaused({ name }));
    case 'delete':
      return change({ kind: 'delete' });
    case 'move': {
      if (!routine.owner) return say(chat.inFile({ name }));
      const schedule = movedSchedule(said, routine, request);
      return schedule ? change({ kind: 'move', schedule }) : say(chat.cannotMove({ name }));
    }
  }
}

function movedSchedule(
  { state, turn, sentAt }: MessageContext,
  { spec }: Routine,
  { to }: Control,
) {
  if (!to || !('schedule' in spec) || spec.schedule.kind === 'cron') return undefined;
  const context = { now: sentAt, zone: turn.speaker.zone, calendar: state.config.calendar };
  const moved = retime(spec.schedule, to, context);
  return moved.kind === 'at' ? moved.recurrence : undefined;
}
