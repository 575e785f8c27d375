import { expect, it } from 'vitest';
import { toDingtalk as forDingtalk } from './dingtalk/content.js';
import { toFeishuCard, toFeishu as forFeishu } from './feishu/content.js';
import { fromMrkdwn, toMrkdwn } from './slack/mrkdwn.js';
import { toHtml } from './telegram/html.js';

const MARKDOWN =
  '# Plan\n**Ship** `a<b` [the notes](https://example.com/?a=1&b=2)\n```sh\nx > y\n```';

it('renders for Slack', () => {
  expect(toMrkdwn(MARKDOWN)).toBe(
    '*Plan*\n*Ship* `a&lt;b` <https://example.com/?a=1&amp;b=2|the notes>\n```\nx &gt; y\n```',
  );
});

it('renders for Telegram', () => {
  expect(toHtml(MARKDOWN)).toBe(
    '<b>Plan</b>\n<b>Ship</b> <code>a&lt;b</code> <a href="https://example.com/?a=1&amp;b=2">the notes</a>\n<pre>x &gt; y</pre>',
  );
});

it('renders for Feishu', () => {
  const [heading, line, code] = forFeishu(MARKDOWN).content.zh_cn.content;
  expect(heading).toEqual([{ tag: 'text', text: 'Plan', style: ['bold'] }]);
  expect(line.at(-1)).toEqual({
    tag: 'a',
    href: 'https://example.com/?a=1&b=2',
    text: 'the notes',
  });
  expect(code).toEqual([{ tag: 'code_block', text: 'x > y' }]);
});

it('sends DingTalk plain words as text, and shows it no image', () => {
  expect(forDingtalk('1. a_b_c\n2*3*4')).toEqual({
    type: 'text',
    fields: { content: '1. a_b_c\n2*3*4' },
  });
  expect(forDingtalk('**x** ![y](https://example.com/y.png)').fields.text).not.toMatch(/!\[.*\]\(/);
});

it.each([
  '2**3**4 and __init__',
  'C:\\dir\\*.ts [x]',
  '[run](javascript:alert(1))',
  '#1 is done',
  'a ` b',
])('leaves %s as it is', (text) => {
  expect(toHtml(text)).toBe(text);
});

it('ends a bare link where Chinese begins', () => {
  expect(toMrkdwn('见https://example.com/a。好')).toBe('见<https://example.com/a>。好');
});

it.each([
  ['https://example.com/Go_(game).', '<https://example.com/Go_(game)>.'],
  ['(https://example.com/Go_(game))', '(<https://example.com/Go_(game)>)'],
  ['(https://example.com/go)', '(<https://example.com/go>)'],
])('gives the bare link in %s only its own brackets', (text, mrkdwn) => {
  expect(toMrkdwn(text)).toBe(mrkdwn);
});

it("turns Slack's markup back into what was typed", () => {
  const sent =
    '<@UBOT> ask <@U2> in <#C1|ops> &amp;lt; <https://example.com|example.com> <mailto:a@example.com|a@example.com>';
  expect(fromMrkdwn(sent, 'UBOT')).toBe('ask @U2 in #ops &lt; https://example.com a@example.com');
});

it.each([
  ['**注意：**请看', '<b>注意：</b>请看'],
  ['`**a**` **b** ** c **', '<code>**a**</code> <b>b</b> ** c **'],
  ['*so **very** much*', '*so <b>very</b> much*'],
  ['([Go](https://example.com/Go_(game)))', '(<a href="https://example.com/Go_(game)">Go</a>)'],
])('finds the styles in %s', (text, html) => {
  expect(toHtml(text)).toBe(html);
});

it('lets no mention be put together from styles', () => {
  expect(toFeishuCard('@`_all` @**所有人**', [], true).content.elements[0].text.content).toBe(
    '＠_all ＠所有人',
  );
  expect(toHtml('@**someone** .@someone a@example.com')).toBe(
    '@\u2060<b>someone</b> .@\u2060someone a@example.com',
  );
});
