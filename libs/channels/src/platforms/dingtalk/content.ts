import { textOrMarkdown } from '../kit/markdown.js';

export const MAX_CHARACTERS = 3500;
const TITLE_CHARACTERS = 30;

/** A Markdown message needs a title, which the list of chats shows, and two spaces to break a line. */
export function toDingtalk(markdown: string) {
  const { type, content } = textOrMarkdown(markdown, '  \n');
  if (type === 'text') return { type, fields: { content } };

  const firstLine = content.replace(/[*`]/g, '').trim().split('\n')[0] ?? '';
  const title = Array.from(firstLine.trim()).slice(0, TITLE_CHARACTERS).join('') || '…';
  return { type, fields: { title, text: content } };
}
