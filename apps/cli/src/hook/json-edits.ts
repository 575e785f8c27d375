// The library's own `modify` formats the lines beside an edit too, so these place its edits by hand.
import { applyEdits, type Node } from 'jsonc-parser';

const endOf = ({ offset, length }: Node) => offset + length;

/** Adds a last member to an object, under `key`, or to an array, laid out as the file is. */
export function append(text: string, parent: Node, value: unknown, key?: string): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const line = text.slice(text.lastIndexOf('\n', parent.offset) + 1, parent.offset);
  const margin = newline + (/^[ \t]*/.exec(line)?.[0] ?? '');
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const member = `\n${label}${JSON.stringify(value, null, step)}`.replaceAll('\n', margin + step);

  const last = parent.children?.at(-1);
  if (last) return applyEdits(text, [{ offset: endOf(last), length: 0, content: `,${member}` }]);
  const content = parent.length === '{}'.length ? member + margin : member;
  return applyEdits(text, [{ offset: parent.offset + 1, length: 0, content }]);
}

export function replace(text: string, { offset, length }: Node, value: unknown): string {
  return applyEdits(text, [{ offset, length, content: JSON.stringify(value) }]);
}

/** Takes a value out of its object or array, with all that `append` would have put in. */
export function remove(text: string, value: Node): string {
  const member = value.parent?.type === 'property' ? value.parent : value;
  const { parent } = member;
  if (!parent?.children) throw new Error('only a member can be removed');
  const cut = (offset: number, end: number) =>
    applyEdits(text, [{ offset, length: end - offset, content: '' }]);

  const index = parent.children.indexOf(member);
  const [before, after] = [parent.children[index - 1], parent.children[index + 1]];
  if (before) return cut(endOf(before), endOf(member));
  if (after) return cut(member.offset, after.offset);
  const closing = endOf(parent) - 1;
  const isBlankAfter = text.slice(endOf(member), closing).trim() === '';
  return cut(parent.offset + 1, isBlankAfter ? closing : endOf(member));
}
