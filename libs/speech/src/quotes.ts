const essence = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{P}]/gu, '');

export function isQuotedFrom(words: string, message: string): boolean {
  return essence(words) !== '' && essence(message).includes(essence(words));
}
