import { sourcesOf, type Source } from '@onduty/kernel';
import type { RoutineRequest } from '@onduty/language';
import { mentions } from '@onduty/text';
import { linkOf, pullAwaitedBy } from '../pulls.js';
import type { Routine } from '../state.js';
import { isAt } from './places.js';

export type Control = Exclude<RoutineRequest, { kind: 'create' | 'watch' | 'list' }>;

const fold = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ');

/** The routines that a request may mean, by the surest reading that fits any. */
export function meantBy(
  routines: Routine[],
  { name, describes }: Control,
  places: Source[],
): Routine[] {
  const named = (among: Routine[], words: string) =>
    among.filter((one) => fold(one.name) === fold(words));
  const titled = (among: Routine[], words: string) =>
    among.filter(
      (one) => words === '' || mentions(fold(`${one.name} ${one.spec.title ?? ''}`), fold(words)),
    );
  const reads = ({ spec }: Routine) => {
    const pull = pullAwaitedBy(spec);
    const page: Source[] = pull ? [{ kind: 'page', url: linkOf(pull) }] : [];
    const sources = [...Object.values(sourcesOf(spec)), ...page];
    return sources.some((source) => places.some((place) => isAt(source, place)));
  };

  const ofKind = routines.filter(({ spec }) => !describes || spec.kind === describes.kind);
  const readings =
    places.length > 0
      ? [ofKind.filter(reads)]
      : [
          // A task may be called "weekly report", but "stop watching" is only ever of a watch.
          titled(describes?.kind === 'watch' ? ofKind : routines, name),
          ...(describes
            ? [named(ofKind, describes.subject), titled(ofKind, describes.subject)]
            : []),
        ];
  return [named(routines, name), ...readings].find((found) => found.length > 0) ?? [];
}
