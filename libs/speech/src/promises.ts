export function promisesToReturn(text: string): boolean {
  return /\bI(?:'ll| will) (?:let you know|get back|look|remind)|后通知你|稍后回复|我去查/i.test(
    text,
  );
}
