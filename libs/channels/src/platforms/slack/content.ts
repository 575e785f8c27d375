// An app puts its words in blocks and attachments, and often leaves `text` empty or as a summary.
import { z } from 'zod';
import { lenient } from '../kit/lenient.js';
import { escapeEntities } from '../kit/markdown.js';

const words = lenient(z.string());

/** A block, an element or a text object. */
interface Node {
  type?: string;
  text?: string | Node;
  title?: string | Node;
  subtitle?: Node;
  description?: string | Node;
  body?: Node;
  fields?: Node[];
  elements?: Node[];
  rows?: (Node | undefined)[][];
  alt_text?: string;
  url?: string;
  name?: string;
  user_id?: string;
  channel_id?: string;
  usergroup_id?: string;
  range?: string;
  fallback?: string;
}
const Node: z.ZodType<Node> = z.lazy(() => {
  const either = lenient(z.union([z.string(), Node]));
  return z.object({
    type: words,
    text: either,
    title: either,
    subtitle: lenient(Node),
    description: either,
    body: lenient(Node),
    fields: lenient(z.array(Node)),
    elements: lenient(z.array(Node)),
    rows: lenient(z.array(z.array(lenient(Node)))),
    alt_text: words,
    url: words,
    name: words,
    user_id: words,
    channel_id: words,
    usergroup_id: words,
    range: words,
    fallback: words,
  });
});
const blocks = lenient(z.array(Node));

const File = z.object({
  id: z.string(),
  name: words,
  mimetype: words,
  size: lenient(z.int()),
  transcription: lenient(
    z.object({ preview: z.object({ content: z.string(), has_more: z.boolean() }) }),
  ),
});
export type SlackFile = z.infer<typeof File>;
const files = lenient(z.array(File));

const Attachment = z.object({
  author_name: words,
  files,
  pretext: words,
  title: words,
  text: words,
  fields: lenient(z.array(z.object({ title: words, value: words }))),
  blocks,
  /** A shared message's own blocks. */
  message_blocks: lenient(z.array(z.object({ message: z.object({ blocks }) }))),
  fallback: words,
  /** These mark a shared message, or the preview of a link. */
  is_share: lenient(z.boolean()),
  is_msg_unfurl: lenient(z.boolean()),
  is_app_unfurl: lenient(z.boolean()),
  from_url: words,
  original_url: words,
});
type Attachment = z.infer<typeof Attachment>;

export const SlackContent = z.object({
  text: words,
  blocks,
  attachments: lenient(z.array(Attachment)),
  files,
});
export type SlackContent = z.infer<typeof SlackContent>;

/** What a reader sees, as passages of mrkdwn. */
export function passagesOf({
  text,
  blocks = [],
  attachments = [],
}: Omit<SlackContent, 'files'>): string[] {
  // What a person types comes twice: as `text`, and as rich text.
  const own = text ? blocks.filter(({ type }) => type !== 'rich_text') : blocks;
  const shown = [...own.flatMap(readNode), ...attachments.flatMap(readAttachment)];
  const isRepeated = text !== undefined && own.flatMap(readNode).some((one) => one.includes(text));
  return [isRepeated ? undefined : text, ...shown].filter(hasWords);
}

/** Without what others wrote, which must not pass for the sender's request. */
export function ownPassagesOf(content: SlackContent): string[] {
  const isOwn = (one: Attachment) =>
    !(one.is_share || one.is_msg_unfurl || one.is_app_unfurl || one.from_url || one.original_url);
  return passagesOf({ ...content, attachments: content.attachments?.filter(isOwn) });
}

/** The messages that it shares or links to. */
export function sharedIn({ attachments = [] }: SlackContent) {
  return attachments
    .filter((one) => one.is_share || one.is_msg_unfurl)
    .map(({ author_name: author, text, files, ...rest }) => {
      const blocks = rest.blocks ?? rest.message_blocks?.[0]?.message.blocks;
      return { author, content: { text, blocks, files } satisfies SlackContent };
    });
}

function hasWords(text: string | undefined): text is string {
  return Boolean(text?.trim());
}

function readAttachment({ pretext, title, text, fields = [], blocks = [], fallback }: Attachment) {
  const pairs = fields.map(({ title, value }) => [title, value].filter(hasWords).join(': '));
  const shown = [pretext, title, text, ...pairs, ...blocks.flatMap(readNode)].filter(hasWords);
  return shown.length > 0 ? shown : [fallback];
}

function readNode(node: string | Node | undefined): string[] {
  if (typeof node !== 'object') return hasWords(node) ? [node] : [];

  const { type, title, subtitle, text, body, description, fields = [], elements = [] } = node;
  switch (type) {
    // Buttons and menus say nothing of what happened.
    case 'actions':
    case 'context_actions':
      return [];
    case 'rich_text_section':
    case 'rich_text_quote':
    case 'rich_text_preformatted':
      return [elements.map(readInline).join('')];
    case 'plain_text':
    case 'raw_text':
    case 'markdown':
      return readNode(text).map((one) => one.replace(/[<>]/g, escapeEntities));
    case 'image':
      return readNode(title ?? node.alt_text);
    case 'table':
      return (node.rows ?? []).map((cells) => cells.flatMap(readNode).join(' | '));
    default:
      return [title, subtitle, text, body, description, ...fields, ...elements].flatMap(readNode);
  }
}

/** Rich text is not escaped, and has an element for each mention. */
function readInline(element: Node): string {
  const { text, url, user_id, channel_id, usergroup_id, range, name, fallback = '' } = element;
  const label = typeof text === 'string' ? escapeEntities(text) : undefined;
  switch (element.type) {
    case 'link':
      return `<${escapeEntities(url ?? '')}${label ? `|${label}` : ''}>`;
    case 'user':
      return `<@${user_id ?? ''}>`;
    case 'channel':
      return `<#${channel_id ?? ''}>`;
    case 'usergroup':
      return `@${usergroup_id ?? ''}`;
    case 'broadcast':
      return `<!${range ?? ''}>`;
    case 'emoji':
      return `:${name ?? ''}:`;
    default:
      return label ?? escapeEntities(fallback);
  }
}
