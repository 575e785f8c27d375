export function maskSecrets(text: string, known: readonly string[] = []): string {
  return known
    .filter((value) => value.length >= 8)
    .reduce((masked, value) => masked.replaceAll(value, '[secret]'), text)
    .replace(/\b(?:sk-|ghp_|ond_)[\w-]{20,}/g, '[secret]');
}
