const SECTION = /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)/;
const PROLOG = /<!(?:DOCTYPE|ENTITY|ELEMENT|ATTLIST)|<\?[\w-]+\s[^<>]*\?>/;
const TAG = /<(?<slash>\/?)(?<name>[\p{L}_][\p{L}\d_:.-]*)(?=[\s/>])[^<>"]*(?:"[^"]*"[^<>"]*)*>/u;
const MARKUP = new RegExp(`${SECTION.source}|${PROLOG.source}|${TAG.source}|<`, 'giu');
/** These are never words, even where their end is missing. */
const STRUCTURE = /^(channel|item|entry)$/;

/**
 * Escapes each `<` that belongs to no element, as in "p99 < 20 ms", "Vec<T>" or "Bo <bo@example.com>".
 * Even forgiving parsers take it for a tag, and lose the fields or the entries that follow.
 */
export function withStrayBracketsEscaped(xml: string): string {
  const stray = new Set<number>();
  const open: { name: string; at: number }[] = [];
  /** By name, the places in `open`. */
  const depths = new Map<string, number[]>();

  for (const { 0: found, index: at, groups } of xml.matchAll(MARKUP)) {
    const name = groups?.name?.toLowerCase();
    if (found === '<') stray.add(at);
    if (name === undefined || found.endsWith('/>')) continue;
    const same = depths.get(name) ?? [];
    depths.set(name, same);
    const depth = same.at(-1);

    if (!groups?.slash) {
      // A title that speaks of <title> has no second one inside it.
      if (name === 'title' && open.at(-1)?.name === name) stray.add(at);
      else same.push(open.push({ name, at }) - 1);
    } else if (depth === undefined) {
      stray.add(at);
    } else {
      for (const element of open.splice(depth)) {
        depths.get(element.name)?.pop();
        if (element.name !== name && !STRUCTURE.test(element.name)) stray.add(element.at);
      }
    }
  }
  return stray.size === 0
    ? xml
    : xml.replace(/</g, (_, at: number) => (stray.has(at) ? '&lt;' : '<'));
}
