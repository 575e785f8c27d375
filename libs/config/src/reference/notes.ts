import { platformNamed } from '@onduty/channels/platforms';
import { entryOf } from '@onduty/kernel';
import { NOTES } from './key-notes.js';

/** Keys that are written like others, and where those are described. */
const LIKE: [RegExp, string][] = [
  [/^(executors\.NAME\.)?model\.(fallback\.)?(?=\w)/, 'model.'],
  [/^executors\.NAME\.operations\.NAME\.(?=level|category|allow|approvers)/, 'executors.NAME.'],
  [/^routines\.NAME\.watch\./, 'routines.NAME.sources.NAME.'],
  [/^routines\.NAME\.sources\.NAME\.server\./, 'executors.NAME.mcp.NAME.'],
  [/^routines\.NAME\.sources\.NAME\.sandbox\./, 'executors.NAME.sandbox.'],
  [/^tools\.NAME\.server\./, 'executors.NAME.mcp.NAME.'],
  [/^tools\.NAME\.sandbox\./, 'executors.NAME.sandbox.'],
  [/^events\.cloudevents\./, 'events.github.'],
  [/^budgets\.(task|day)\.(?=money)/, 'budgets.turn.'],
];

export function homeOf(path: string): string {
  return LIKE.reduce((home, [pattern, replacement]) => home.replace(pattern, replacement), path);
}

export function noteOn(path: string): string | undefined {
  return entryOf(NOTES, homeOf(path)) ?? noteOnPlatform(path);
}

/** So that a new platform needs no line in the notes. */
function noteOnPlatform(path: string): string | undefined {
  const [, isPerson, name = '', key] =
    /^(people\.NAME\.)?channels\.(\w+)(?:\.(\w+))?$/.exec(path) ?? [];
  const title = platformNamed(name)?.title;
  if (title === undefined) return undefined;
  if (isPerson) return 'Their user id on that platform';
  if (key === 'mode') return 'How messages arrive';
  return key === 'strangers' ? 'How to treat unknown senders' : `The ${title} account`;
}
