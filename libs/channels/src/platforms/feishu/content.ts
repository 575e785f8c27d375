import type { Button } from '@onduty/delivery';
import { parseMarkdown, type Block, type Span } from '@onduty/text/markdown';
import { disarm, isText, plainOf } from '../kit/markdown.js';

/** Even a plain text message makes mentions of tags, so every kind is disarmed. */
export function toFeishu(markdown: string) {
  const blocks = parseMarkdown(markdown);
  return isText(blocks)
    ? ({ type: 'text', content: { text: plainOf(blocks) } } as const)
    : ({ type: 'post', content: { zh_cn: { content: blocks.map(paragraphOf) } } } as const);
}

function paragraphOf(block: Block): object[] {
  if (block.kind === 'code') return [{ tag: 'code_block', text: disarm(block.text) }];
  return block.spans.length > 0 ? block.spans.map(elementOf) : [{ tag: 'text', text: '' }];
}

function elementOf(span: Span): object {
  if (span.kind === 'link')
    return { tag: 'a', href: span.url, text: disarm(span.label ?? span.url) };
  return { tag: 'text', text: disarm(span.text), ...(span.kind === 'bold' && { style: ['bold'] }) };
}

/** A click does not say what kind of chat it was in, so the button does. */
export function toFeishuCard(markdown: string, rows: Button[][], group: boolean) {
  const plain = (content: string) => ({ tag: 'plain_text', content });
  const actionsOf = (row: Button[]) => ({
    tag: 'action',
    actions: row.map(({ label, value, style }) => ({
      tag: 'button',
      text: plain(label),
      type: style,
      value: { value, group },
    })),
  });
  const words = { tag: 'div', text: plain(plainOf(parseMarkdown(markdown))) };
  return {
    type: 'interactive',
    content: { config: { enable_forward: false }, elements: [words, ...rows.map(actionsOf)] },
  } as const;
}
