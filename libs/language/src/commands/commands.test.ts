import { shortCode } from '@onduty/text';
import { expect, test } from 'vitest';
import { rows } from '../../../../test/support/texts.js';
import { readCommand } from './commands.js';

const code = 'K7M2';
const answer = (answer, more = {}) => ({ kind: 'approval', answer, ...more });

const COMMANDS = [
  [
    { kind: 'stop' },
    'stop | @Ada pause! | Ada, please stop. | /stop@Ada | ＳＴＯＰ',
    '停止 | @Ada 请暂停。',
  ],
  [
    { kind: 'resume' },
    'resume | hey Ada: resume work, thanks',
    '恢复 | 恢复工作 | Ada，继续工作吧',
  ],
  [answer('approved'), 'approve | Approved. | yes, I approve', '同意 | 批准！ | 好的，同意'],
  [
    answer('approved', { code }),
    'approve k7m2 | /approve `K7M2`, thanks',
    '同意 K7M2 | 批准Ｋ７Ｍ２。',
  ],
  [answer('rejected'), 'reject | not approved', '拒绝 | 不同意'],
  [answer('rejected', { code }), "reject K7M2. | don't approve K7M2", '不同意 k7m2'],
  [
    answer('rejected', { code, comment: 'Why now?' }),
    'reject K7M2: Why now?',
    '拒绝K7M2，Why now?',
  ],
  [
    answer('returned', { code, comment: '先备份，再发布！' }),
    'revise K7M2 先备份，再发布！ | send back K7M2 - 先备份，再发布！',
    '退回 K7M2 先备份，再发布！',
  ],
  [
    { kind: 'list_approvals' },
    "approvals | what's waiting for my approval?",
    '待审批 | 有哪些需要我审批的？',
  ],
  [
    { kind: 'list_memories' },
    'What do you remember about me? | list my memories',
    '你记得我什么？ | 我的记忆',
  ],
  [{ kind: 'forget', code }, 'please forget k7m2', '忘掉 K7M2'],
  [
    { kind: 'correct', code, text: 'Ada likes Go.' },
    'correct K7M2: Ada likes Go.',
    '更正 K7M2：Ada likes Go.',
  ],
  [
    { kind: 'prefer', text: 'Be brief, please' },
    'Preference: Be brief, please',
    '偏好：Be brief, please',
  ],
];

test.each(
  COMMANDS.flatMap(([command, english, chinese]) => [
    ...rows(english).map((text) => [text, { ...command, language: 'en' }]),
    ...rows(chinese).map((text) => [text, { ...command, language: 'zh' }]),
  ]),
)('reads: %s', (text, command) => expect(readCommand(text, 'Ada')).toStrictEqual(command));

test.each(
  rows(`stop reminding me | stop the timer | stop? | don't stop | stopped | @Bob stop | Adam, stop
    ok | yes | sure | 好的 | 可以 | 同意吗 | 同意？ | 他同意 | 同意你的看法 | 暂停提醒 | 继续 | 恢复数据库
    approve K7M2? | approve K7M2 if the tests pass | approve this | approve K7M2 and K8M3 | approve K7M22
    批准 K7M2 但是先备份 | reject K7M2? | reject K7M2 if it fails | reject the idea | revise | Ada
    forget that | forget 10am | forget 2026 | correct | correct K7M2 | preference: | my preference is tea
    what do you remember about Sam`),
)('is no command: %s', (text) => expect(readCommand(text, 'Ada')).toBeUndefined());

test.each(['小艾', 'Ada (ops)', 'C++', 'Hi Bot'])('answers to the name %s', (name) => {
  expect(readCommand(`@${name} 停止`, name)).toEqual({ kind: 'stop', language: 'zh' });
  expect(readCommand(`${name}, stop`, name)).toEqual({ kind: 'stop', language: 'en' });
});

test('every short code is new, plain to read, and understood when typed back', () => {
  const given = new Set();
  for (let count = 1; count <= 1000; count++) {
    const code = shortCode(`seed ${count % 100}`, (code) => given.has(code));
    expect(given.add(code).size).toBe(count);
    expect(code).toMatch(/^(?=.*\d)(?=.*[A-Z])[^01OIL5S8BZ]{4}$/);
    expect(readCommand(`forget ${code.toLowerCase()}`, 'Ada')).toMatchObject({ code });
  }
});

test('a seed gives the same code until none is free', () => {
  expect(shortCode('a', () => false)).toBe(shortCode('a', () => false));
  expect(() => shortCode('a', () => true)).toThrow('No short code is free');
});
