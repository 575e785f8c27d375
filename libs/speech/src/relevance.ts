const termsOf = (text: string): string[] =>
  text.toLowerCase().match(/[a-z]{3,}|\p{sc=Han}/gu) ?? [];

export function bearsOn(said: string, subject: string): boolean {
  const terms = new Set(termsOf(subject));
  return termsOf(said).some((term) => terms.has(term));
}

export function mostRelevant<Item>(
  query: string,
  items: readonly Item[],
  textOf: (item: Item) => string,
  limit: number,
): Item[] {
  return items
    .filter((item) => bearsOn(query, textOf(item)))
    .reverse()
    .slice(0, limit);
}
