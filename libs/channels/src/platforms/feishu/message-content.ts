import { entryOf, parseJson, type Attachment } from '@onduty/kernel';
import { z } from 'zod';
import { lenient } from '../kit/lenient.js';
import type { Said } from '../kit/quotes.js';

export const MERGED_FORWARD = 'merge_forward';

const Element = z
  .object({
    tag: z.string(),
    text: z.string(),
    href: z.string(),
    user_id: z.string(),
    image_key: z.string(),
  })
  .partial();
const Paragraphs = lenient(z.array(z.array(Element)));
const Content = z
  .object({
    text: z.string(),
    title: lenient(z.string()),
    /** A post has `content`, and a card `elements`. */
    content: Paragraphs,
    elements: Paragraphs,
    image_key: z.string(),
    file_key: z.string(),
    file_name: z.string(),
  })
  .partial();
type Content = z.infer<typeof Content>;

const KINDS: Record<string, Attachment['kind']> = {
  image: 'image',
  sticker: 'image',
  file: 'file',
  audio: 'audio',
  media: 'video',
};

export interface Body {
  /** Of the message by which its files are fetched. */
  id: string;
  type: string;
  json: string;
  /** What to show for each mention's key. */
  mentions: Map<string, string>;
}

export function readBody({ id, type, json, mentions }: Body): Said {
  const content = parseJson(json, Content) ?? {};
  const text = wordsOf(content).replace(
    /@_(?:user_\d+|all)/g,
    (key) => mentions.get(key) ?? `@${key.slice(2)}`,
  );
  return { text: text.trim(), attachments: attachmentsOf(id, type, content) };
}

function wordsOf({ text, title, content, elements }: Content): string {
  const paragraphs = content ?? elements;
  if (!paragraphs) return text ?? '';
  const wordsIn = ({ text = '', href, user_id }: z.infer<typeof Element>) =>
    user_id ?? (href && href !== text ? `${text} (${href})` : text);
  return [title, ...paragraphs.map((paragraph) => paragraph.map(wordsIn).join(''))].join('\n');
}

/** A file is fetched by its message, its type and its key. */
function attachmentsOf(id: string, type: string, content: Content): Attachment[] {
  if (type === 'text') return [];
  if (type === 'post') {
    return (content.content?.flat() ?? []).flatMap(({ image_key: key }): Attachment[] =>
      key ? [{ kind: 'image', ref: `${id} image ${key}` }] : [],
    );
  }
  const { file_key, image_key, file_name: name } = content;
  const ref = file_key ? `${id} file ${file_key}` : image_key && `${id} image ${image_key}`;
  const mediaType = type === 'audio' ? 'audio/ogg' : undefined;
  return [{ kind: entryOf(KINDS, type) ?? 'other', name, ref, mediaType }];
}
