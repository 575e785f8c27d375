import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rows, SEEDED, textsOf } from '../../../test/support/texts.js';
import { maskSecrets } from './mask.js';

const body = (length) => 'a1B2c3D4'.repeat(12).slice(0, length);
const keyLine = (edge) => `-----${edge} RSA PRIVATE` + ' KEY-----';

const TOKENS = [
  ...['sk-', 'sk-proj-', 'sk-ant-api03-', 'LTAI', 'ghp_', 'github_pat_', 'glpat-', 'xoxb-12-'],
  ...['sk_live_', 'AIza', '123456789:AA', 'npm_', 'whsec_', 'ond_'],
].map((prefix) => prefix + body(43));
TOKENS.push(
  'AKIA' + body(16).toUpperCase(),
  ['eyJ' + body(17), 'eyJ' + body(30), body(43)].join('.'),
  [keyLine('BEGIN'), body(64), body(9), keyLine('END')].join('\n'),
  [keyLine('BEGIN'), body(64), body(64)].join('\n'),
);

test.each(TOKENS)('masks token %# in either language', (token) => {
  expect(maskSecrets(`use ${token}, please`)).toBe('use [secret], please');
  expect(maskSecrets(`用${token}试试`)).toBe('用[secret]试试');
});

test.each(
  rows(`password: § | my password is §. Keep it safe | API_KEY=§ | export GITHUB_TOKEN="§" && run
    {"password": "§", "user": "sam"} | the password for the staging db is §, I think | token: §
    密码是§ | 密码：§，别外传 | 我把密码改成§了 | 数据库密码为 § | 密码是「§」 | **Password:** §
    Authorization: Bearer § | curl -H 'Authorization: Basic §' | send Bearer § along
    postgres://sam:§@db.example:5432/app | redis://:§@cache | clientSecret: §
    https://a.example/send?access_token=§&page=2 | Server=db;Password=§;Database=app`),
)('masks only the value in: %s', (template) => {
  expect(maskSecrets(template.replace('§', body(14)))).toBe(template.replace('§', '[secret]'));
});

test.each([
  ['my password is §', 'swordfish'],
  ['my password is § and my name is Sam', 'swordfish'],
  ['password: §', 'x'],
  ['API_KEY=§', 'x'],
  ['password: §', 'Spring'],
  ['user sam password §', 'hunter22'],
  ['password:\n  §', 'hunter22'],
  ['账号admin 密码§', '123456'],
  ['密码是§', '123456'],
  ['my bank PIN is §.', '0042'],
  ['card PIN §', '884213'],
  ['PIN码是§', '884213'],
  ['密码是“§”', '芝麻开门'],
  ['password: "§"', "it's two words"],
  ['mysql://sam:§@db/app', 'p@ss' + ':word'],
])('masks a homely password in: %s', (template, value) => {
  expect(maskSecrets(template.replace('§', value))).toBe(template.replace('§', '[secret]'));
});

test.each(
  rows(`remind me to reset my password at 3pm | the password is expired | the password is too short
    the password is 12 characters long | Forgot password: click the link | the secret is patience
    reset password 10:30am | 改密码30分钟后 | password PROJ-1234 | the passwordless2 branch
    密码是多少 | 密码是8位数字 | 密码是Sam设置的 | 3f2b8c1e-7a4d-4e9b-b0c6-5d1f2a3b4c5d | max_token=500
    commit 9fceb02d0ae598e95dc970b74767f19372d61af8 | API_KEY=\${OPENAI_KEY} | password: "\${DB_PASS}"
    postgres://sam:\${PASS}@db/app | Authorization: Bearer $TOKEN | the bearer of bad news
    Basic authentication is off | http://localhost:8080/@sam | task-management-for-everyone-2026
    pin 2026.1 in the lock file | the spin is 3000 rpm | my PIN is 4 digits long
    my password isn't working | the password is case-sensitive. | PWD=/home/sam2 | password: ""`),
)('leaves alone: %s', (text) => expect(maskSecrets(text)).toBe(text));

test('masks known values of eight characters or more, even where they overlap', () => {
  expect(maskSecrets('a.b*c(d)e and seven77', ['a.b*c(d)e', 'seven77', ''])).toBe(
    '[secret] and seven77',
  );
  expect(maskSecrets('<abcdefghijkl>', ['abcdefgh', 'efghijkl'])).toBe('<[secret]>');
  expect(maskSecrets(TOKENS[0], [body(8)])).toBe('[secret]');
});

test('masking twice changes nothing more, and no known value is left', () => {
  const known = ['open-sesame', 'ret][sec'];
  const joints = [
    'password',
    'token',
    '密码是',
    ' is ',
    ':',
    '=',
    '"',
    ' ',
    '.',
    '@h',
    '://',
    '?',
    'x1',
  ];
  fc.assert(
    fc.property(textsOf([...TOKENS, ...known, ...joints, ...joints, '[secret]']), (text) => {
      const masked = maskSecrets(text, known);
      expect(maskSecrets(masked, known)).toBe(masked);
      expect(masked).not.toContain('open-sesame');
    }),
    SEEDED,
  );
});
