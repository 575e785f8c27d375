export function splitForGroup(text: string): { head: string; rest?: string } {
  const head = /^(?:\s*\S+(?!\S)){0,100}\s*/.exec(text)?.[0] ?? text;
  return head === text ? { head } : { head, rest: text.slice(head.length) };
}
