/** Cuts text so that its `length`, with the ellipsis, is at most `characters`. */
export function clip(text: string, characters: number): string {
  if (text.length <= characters) return text;
  if (characters < 1) return '';
  const end = Math.floor(characters) - 1;
  const splitsPair = (text.codePointAt(end - 1) ?? 0) > 0xffff;
  return `${text.slice(0, splitsPair ? end - 1 : end).trimEnd()}…`;
}
