import { sourcesOf, type ActionOf, type RoutineAction, type Source } from '@onduty/events';
import { asPlainText } from '@onduty/speech';
import { nextSlot, type Schedule } from '@onduty/time';
import type { Consequence, Scene } from '../scene.js';
import { shorten, type Words } from '../words/words.js';

/** Past any run of holidays. */
const SLOTS_LOOKED_AT = 30;

export function createRoutine(scene: Scene, action: ActionOf<'CREATE_ROUTINE'>): Consequence {
  const { emit, party, words } = scene;
  const { routine, spec } = action;
  const say = words.routines;
  const firstAt = 'schedule' in spec ? nextRunOf(scene, spec.schedule) : undefined;
  const { until } = spec.preferences;
  // "This repo" may have been taken for another.
  const places = Object.values(sourcesOf(spec)).flatMap(placeOf);
  return {
    facts: [emit('routine.created', { routine, spec, owner: party })],
    lines: [
      say.created(routine, words.rhythm(spec), shorten(spec.title ?? routine)),
      ...(places.length > 0 ? [say.toRead(places.join(' · '))] : []),
      ...(firstAt === undefined ? [] : [say.firstRun(words.at(firstAt))]),
      ...(until === undefined ? [] : [say.ends(words.at(Date.parse(until)))]),
      ...(spec.kind === 'watch' ? [say.baseline] : []),
    ],
  };
}

function placeOf(source: Source): string[] {
  if (source.kind === 'github') return [`${source.repo} (${source.include.join(', ')})`];
  return 'url' in source ? [asPlainText(source.url)] : [];
}

function nextRunOf({ state, moment }: Scene, schedule: Schedule) {
  const after = (at: number) => nextSlot(schedule, at, state.config.calendar);
  let slot = after(moment.now);
  for (let count = 0; slot?.skip && count < SLOTS_LOOKED_AT; count += 1) slot = after(slot.at);
  return slot?.at;
}

/** `inChat` is whether it was asked for in a conversation, which then hears how a run went. */
export function changeRoutine(
  scene: Scene,
  { routine, change }: ActionOf<'CHANGE_ROUTINE'>,
  inChat: boolean,
): Consequence {
  const { state, emit, party, words } = scene;
  // It may have gone while an approval waited.
  if (state.routines.all.get(routine)?.gone !== false) return { facts: [], lines: [] };
  const say = words.routines;
  switch (change.kind) {
    case 'pause':
      return { facts: [emit('routine.paused', { routine })], lines: [say.paused(routine)] };
    case 'resume':
      return { facts: [emit('routine.resumed', { routine })], lines: [say.resumed(routine)] };
    case 'delete': {
      const removed = emit('routine.removed', { routine, reason: 'asked' });
      return { facts: [removed], lines: [say.removed(routine)] };
    }
    case 'run': {
      const { runId, dry } = change;
      const replyTo = inChat ? party : undefined;
      const asked = emit('run.asked', { routine, runId, dry, replyTo });
      return { facts: [asked], lines: [dry ? say.dryRun(routine) : say.running(routine)] };
    }
    case 'resume_run': {
      const resumed = emit('run.resumed', { routine, runId: change.runId });
      return { facts: [resumed], lines: [say.goesOn(routine)] };
    }
    case 'prefer': {
      const adjusted = emit('routine.adjusted', { routine, preferences: change.preferences });
      return { facts: [adjusted], lines: [say.adjusted(routine)] };
    }
    case 'move': {
      const { schedule } = change;
      const nextAt = nextRunOf(scene, schedule);
      return {
        facts: [emit('routine.adjusted', { routine, preferences: {}, schedule })],
        lines: [
          say.moved(routine, words.rhythm({ schedule })),
          ...(nextAt === undefined ? [] : [say.nextRun(words.at(nextAt))]),
        ],
      };
    }
    case 'note': {
      const { source, text } = change;
      const noted = emit('routine.noted', { routine, source, text });
      return { facts: [noted], lines: [say.noted(routine, source)] };
    }
  }
}

/** What an approver is shown. A command is given word for word. */
export function routineLines(words: Words, action: RoutineAction): string[] {
  const say = words.routines;
  const name = JSON.stringify(action.routine);
  if (action.type === 'CHANGE_ROUTINE') {
    const { change } = action;
    return [
      say.toChange(name, JSON.stringify(change.kind === 'prefer' ? change.preferences : change)),
    ];
  }
  const lineOf = (source: Source) =>
    source.kind === 'command'
      ? say.toRun(JSON.stringify(source.command))
      : say.toRead(JSON.stringify(source));
  const { spec } = action;
  return [say.toCreate(name, words.rhythm(spec)), ...Object.values(sourcesOf(spec)).map(lineOf)];
}
