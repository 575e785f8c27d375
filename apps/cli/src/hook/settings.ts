import {
  findNodeAtLocation,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { UsageError } from '../errors.js';
import type { Agent } from './agents.js';
import { append, remove, replace } from './json-edits.js';

/** Our lines are known by this, wherever Onduty was installed at the time. */
export const HOOK_SCRIPT = 'onduty-hook.js';
/** Among the things that were there but empty. */
const WHOLE_FILE = '';
const NEW_FILE = '{}\n';

/** The settings with our hooks in them. `text` is undefined where there is no file. */
export function withHooks(text: string | undefined, { hooks }: Agent, command: string): string {
  let edited = text?.trim() ? text : NEW_FILE;
  for (const [event, { timeout, matcher }] of Object.entries(hooks)) {
    const root = treeOf(edited);
    const events = nodeAt(root, ['hooks'], 'object');
    const groups = nodeAt(root, ['hooks', event], 'array');
    const [own] = groups ? ownCommandsIn(groups) : [];
    const group = { matcher, hooks: [{ type: 'command', command, timeout }] };

    if (own) edited = own.value === command ? edited : replace(edited, own, command);
    else if (groups) edited = append(edited, groups, group);
    else if (events) edited = append(edited, events, [group], event);
    else edited = append(edited, root, { [event]: [group] }, 'hooks');
  }
  return edited;
}

/** What stays when our hooks go, though nothing else is in it. */
export function emptyParts(text: string | undefined): string[] {
  if (text === undefined) return [];
  const root = treeOf(text.trim() ? text : NEW_FILE);
  const events = nodeAt(root, ['hooks'], 'object');
  const parts = [
    { name: WHOLE_FILE, node: root },
    { name: 'hooks', node: events },
    ...(events?.children ?? []).map((property) => ({
      name: nameOf(property),
      node: property.children?.[1],
    })),
  ];
  return parts.filter(({ node }) => node?.children?.length === 0).map(({ name }) => name);
}

/** Undefined if nothing is left of a file that we made. */
export function withoutHooks(text: string, wereEmpty: string[]): string | undefined {
  if (!text.includes(HOOK_SCRIPT)) return text;
  const events = nodeAt(treeOf(text), ['hooks'], 'object');
  const [command] = events ? ownCommandsIn(events) : [];
  let ours = command?.parent?.parent;
  if (!ours) return text;

  // What holds nothing but ours goes with it.
  for (;;) {
    const container: Node | undefined =
      ours.parent?.type === 'property' ? ours.parent.parent : ours.parent;
    const isGroup = container?.type === 'object' && container.parent?.type === 'array';
    if (!container || (container.children?.length !== 1 && !isGroup)) break;
    const isNamed = container === events || container.parent?.parent === events;
    if (isNamed && wereEmpty.includes(nameOf(container.parent))) break;
    if (!container.parent) {
      const left = remove(text, ours);
      return left === NEW_FILE && !wereEmpty.includes(WHOLE_FILE) ? undefined : left;
    }
    ours = container;
  }
  return withoutHooks(remove(text, ours), wereEmpty);
}

function nameOf(property: Node | undefined): string {
  return String(property?.children?.[0]?.value);
}

function ownCommandsIn(node: Node): Node[] {
  const command = node.type === 'object' ? findNodeAtLocation(node, ['command']) : undefined;
  if (command) return String(command.value).includes(HOOK_SCRIPT) ? [command] : [];
  return node.children?.flatMap(ownCommandsIn) ?? [];
}

function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  // A space in place of a byte order mark keeps every offset.
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split('\n').length;
    throw new UsageError(`line ${line} is not JSON (${printParseErrorCode(first.error)})`);
  }
  if (root?.type !== 'object') throw new UsageError('expected an object');
  return root;
}

function nodeAt(root: Node, path: string[], type: 'object' | 'array'): Node | undefined {
  const node = findNodeAtLocation(root, path);
  if (node && node.type !== type) throw new UsageError(`${path.join('.')}: expected an ${type}`);
  return node;
}
