import {
  OwnPart,
  type Action,
  type Language,
  type RoutineChange,
  type Source,
} from '@onduty/events';
import { readPlaces, readRoutineRequest, type Places, type RoutineRequest } from '@onduty/language';
import { executorsAllowed } from '@onduty/policy';
import { mentions } from '@onduty/speech';
import { conversationKey, type Line, type Routine } from '@onduty/state';
import { retime } from '@onduty/time';
import { byLabel, fromToday, newRoutine, pollInterval } from '../routines/define.js';
import { historyOf, listOf, routinesKnown } from '../routines/known.js';
import { meantBy, type Control } from '../routines/meant.js';
import { ROUTINE_PHRASES } from '../routines/phrases.js';
import { narrowed, sourcesAt } from '../routines/places.js';
import type { Said } from './tasks.js';

type Request<Kind> = Extract<RoutineRequest, { kind: Kind }>;

const say = (content: string): Action[] => [{ type: 'SEND_MESSAGE', content }];

/** What a message asks of the employee's routines. `before` is the rest of its burst so far. */
export function routineActions(heard: Said, before: string[]): Action[] {
  const request = requestIn(heard, heard.text) ?? requestAnswered(heard);
  if (!request) return [];
  const speaker = { ...heard.turn.speaker, language: request.language };
  const said = { ...heard, turn: { ...heard.turn, speaker } };

  switch (request.kind) {
    case 'list':
      return say(listOf(routinesKnown(said.state, said.turn), said.turn, said.sentAt));
    case 'create':
    case 'watch': {
      const sources = sourcesIn(said, request, before).flatMap((source) =>
        narrowed(source, request.parts),
      );
      if (request.refersBack && sources.length === 0) return say(phrasesOf(request).whichLink);
      return request.kind === 'watch'
        ? watch(said, request, sources)
        : brief(said, request, sources);
    }
    default:
      return control(said, request, sourcesIn(said, request, before));
  }
}

function phrasesOf({ language }: { language: Language }) {
  return ROUTINE_PHRASES[language];
}

function requestIn({ state, turn, sentAt }: Said, text: string): RoutineRequest | undefined {
  const { calendar, name: employeeName } = state.config;
  const names =
    state.routines.all.size > 0 ? routinesKnown(state, turn).map(({ name }) => name) : [];
  return readRoutineRequest(text, {
    now: sentAt,
    zone: turn.speaker.zone,
    calendar,
    employeeName,
    names,
  });
}

function linesHere({ state, turn: { address } }: Said): Line[] {
  const tail = state.conversations.get(conversationKey(address))?.tail ?? [];
  return tail.filter(({ group }) => group === address.group);
}

/** A link, in answer to "which one?", completes the request before it. */
function requestAnswered(said: Said): RoutineRequest | undefined {
  if (!said.text.includes('/')) return undefined;
  const { person } = said.turn.speaker;
  const [asked, question] = linesHere(said)
    .filter((line) => (line.person ?? line.to) === person)
    .slice(-2);
  const wasAsked = Object.values(ROUTINE_PHRASES).some(
    ({ whichLink }) => whichLink === question?.text,
  );
  if (!wasAsked || asked?.person === undefined || question?.person !== undefined) return undefined;

  const request = requestIn(said, asked.text);
  const { urls, repos } = readPlaces(said.text);
  if (!request || !('urls' in request) || urls.length + repos.length === 0) return undefined;
  return { ...request, urls, repos, refersBack: false };
}

function sourcesIn(said: Said, places: Places, before: string[]): Source[] {
  // Only people's links: the employee's own were copied from outsiders.
  const earlier = linesHere(said).flatMap(({ person, text }) => (person === undefined ? [] : text));
  return sourcesAt(places, [...earlier, ...before]);
}

function watch({ state, newId }: Said, request: Request<'watch'>, sources: Source[]): Action[] {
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

function brief(said: Said, request: Request<'create'>, linked: Source[]): Action[] {
  const { state, sentAt, newId } = said;
  const { about, words: title } = request;
  const schedule = fromToday(state, request.schedule, sentAt);
  const include = about === 'everything' ? OwnPart.options : about === 'other' ? [] : [about];
  const sources = byLabel(include.length > 0 ? [...linked, { kind: 'own', include }] : linked);
  if (Object.keys(sources).length > 0) {
    // Somebody who asks to be told every day would take silence for a failure.
    const preferences = { whenQuiet: 'say', focus: title || undefined } as const;
    return [newRoutine(state, { kind: 'brief', title, schedule, sources, preferences }, newId())];
  }

  if (state.config.model) return [];
  const [expert, ...others] = executorsAllowed(state.config).filter(([name, { keywords }]) =>
    [name, ...keywords].some((keyword) => mentions(title, keyword)),
  );
  if (!expert || others.length > 0) return say(phrasesOf(request).whatToRead);
  const work = { executor: expert[0], goal: title };
  return [newRoutine(state, { kind: 'task', title, schedule, work }, newId())];
}

function askWhich(said: Said, request: Control, routines: Routine[]): Action[] {
  return say(`${phrasesOf(request).which}\n${listOf(routines, said.turn, said.sentAt)}`);
}

function noneMeant(said: Said, request: Control, known: Routine[]): Action[] {
  const { config, commitments } = said.state;
  if (known.length === 0) return request.name === '' ? say(phrasesOf(request).none) : [];
  // "Cancel the daily stand-up" may well be about a reminder.
  const mayBeReminder = () =>
    [...commitments.all.values()].some(({ description }) => mentions(description, request.name));
  const isForOthers = request.name !== '' && (config.model !== undefined || mayBeReminder());
  return isForOthers ? [] : askWhich(said, request, known);
}

function control(said: Said, request: Control, places: Source[]): Action[] {
  const phrases = phrasesOf(request);
  const known = routinesKnown(said.state, said.turn);
  const [routine, ...others] = meantBy(known, request, places);
  if (!routine) return noneMeant(said, request, known);
  if (others.length > 0) return askWhich(said, request, [routine, ...others]);

  const { name, paused, run } = routine;
  const change = (how: RoutineChange): Action[] => [
    { type: 'CHANGE_ROUTINE', routine: name, change: how },
  ];
  switch (request.kind) {
    case 'history':
      return say(historyOf(routine, said.turn, said.sentAt));
    case 'run':
    case 'dry_run':
      return change({ kind: 'run', runId: said.newId(), dry: request.kind === 'dry_run' });
    case 'pause':
      return paused ? say(phrases.alreadyPaused(name)) : change({ kind: 'pause' });
    case 'resume':
      if (paused) return change({ kind: 'resume' });
      return run?.phase === 'over_budget'
        ? change({ kind: 'resume_run', runId: run.id })
        : say(phrases.notPaused(name));
    case 'delete':
      return change({ kind: 'delete' });
    case 'move': {
      if (!routine.owner) return say(phrases.inFile(name));
      const schedule = movedSchedule(said, routine, request);
      return schedule ? change({ kind: 'move', schedule }) : say(phrases.cannotMove(name));
    }
  }
}

function movedSchedule({ state, turn, sentAt }: Said, { spec }: Routine, { to }: Control) {
  if (!to || !('schedule' in spec) || spec.schedule.kind === 'cron') return undefined;
  const context = { now: sentAt, zone: turn.speaker.zone, calendar: state.config.calendar };
  const moved = retime(spec.schedule, to, context);
  return moved.kind === 'at' ? moved.recurrence : undefined;
}
