import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ConfigError } from './config-error.js';
import { MINIMAL } from './folders.fixture.js';
import { parseEmployee } from './parse.js';

const parse = (more = '') => parseEmployee('employee.yaml', MINIMAL + more);

function refusal(source) {
  try {
    parseEmployee('employee.yaml', source);
  } catch (error) {
    expect(error).toBeInstanceOf(ConfigError);
    return error.message;
  }
  throw new Error('It was accepted');
}

describe('a file that is right', () => {
  it('gets every default', () => {
    expect(parse()).toEqual({
      name: 'Ada',
      timezone: 'Asia/Shanghai',
      manager: 'boss',
      duties: [],
      people: { boss: { aliases: [], preferences: [], channels: {} } },
      channels: {},
      accounts: {},
      robots: {},
      events: {},
      inbox: { settleMs: 1500, listen: [] },
      executors: {},
      approvals: { approvers: [], expiresMs: 86_400_000 },
      destinations: {},
      grants: {},
      calendar: { country: 'CN', off: [], on: [] },
      routines: {},
      routineGrants: {},
      sourceGrants: {},
      preferenceFiles: [],
      fromChat: { allow: [] },
      tools: {},
      budgets: { turn: { tokens: 2e5 }, task: { tokens: 5e5 }, day: { tokens: 1e7 } },
      outbox: {
        quietHours: { from: 1380, to: 480 },
        minGapMs: 600_000,
        maxPerDay: 20,
        urgent: [],
        repeatInDoubt: ['reminder', 'approval'],
      },
    });
  });

  it.each([
    'people:\nchannels:\ninbox:\noutbox:\nmodel:\n',
    'people: {}\nchannels: { webhook: {} }\noutbox: { minGap: ~, urgent: null }',
    'people:\n  boss:\nchannels:\n  webhook:\n',
    'people:\n  boss:\n    aliases:\n    channels:\n      webhook:\n',
  ])('takes what is empty as left out: %j', (more) => {
    expect(parse(more)).toEqual(parse());
  });

  it('may have no-break or full-width spaces around its keys', () => {
    const { people } = parse('people:\n\u3000boss:\n\u00A0\u00A0name:\u00A0张\u3000三');
    expect(people.boss.name).toBe('张\u3000三');
  });

  it('may be JSON', () => {
    const outbox = { quietHours: false, minGap: '0s', maxPerDay: 1_000_000, urgent: ['chase'] };
    const source = JSON.stringify(
      { name: 'Ada', timezone: 'UTC', manager: 'boss', outbox },
      null,
      '\t',
    );
    expect(parseEmployee('employee.yaml', source).outbox).toEqual({
      quietHours: false,
      minGapMs: 0,
      maxPerDay: 1_000_000,
      urgent: ['chase'],
      repeatInDoubt: ['reminder', 'approval'],
    });
  });

  it('describes people as they are typed', () => {
    const { people } = parse(`people:
  boss: &usual { timezone: asia/shanghai, language: zh-CN, quietHours: off }
  007:
    <<: *usual
    name: 张三
    aliases: 老张
    reportsTo: boss
`);
    expect(people['007']).toEqual({
      name: '张三',
      aliases: ['老张'],
      preferences: [],
      reportsTo: 'boss',
      timezone: 'Asia/Shanghai',
      language: 'zh',
      quietHours: false,
      channels: {},
    });
  });

  it.each(['007', '12345678901234567890123', '1e3', '0x1F', '+8613800000000', '1.10', 'true'])(
    'keeps the id %s',
    (id) => {
      const { people } = parse(`people: { boss: { channels: { webhook: ${id} } } }`);
      expect(people.boss.channels).toEqual({ webhook: id });
    },
  );

  it.each([
    ['10 min', 600_000],
    ['10分钟', 600_000],
    ['１０ Minutes', 600_000],
    ['1h30m', 5_400_000],
    ['1小时 30分', 5_400_000],
    ['1.5s', 1500],
    ['0', 0],
  ])('reads the duration %s', (typed, ms) => {
    expect(parse(`outbox: { minGap: ${typed} }`).outbox.minGapMs).toBe(ms);
  });

  it.each([
    '00:00-07:30',
    '0：00－7：30',
    '24:00 – 07:30',
    '００:００～０７:３０',
    '0:00到7:30',
    '0:00——7:30',
  ])('reads the quiet hours %s', (typed) => {
    const { outbox } = parse(`outbox:\n  quietHours: ${typed}`);
    expect(outbox.quietHours).toEqual({ from: 0, to: 450 });
  });

  it.each([
    '${URL}',
    '${BASE}/hook',
    'http://${HOST}:${PORT}/a@b',
    'https://ada:${PASS}@example.org/',
  ])('keeps the references in %s', (url) => {
    const webhook = { url, secret: '${SECRET}', botId: '42' };
    expect(parse(`channels: ${JSON.stringify({ webhook })}`).channels).toEqual({ webhook });
  });
});

describe('a file that is wrong', () => {
  it('has each problem on a line, with its place, what was expected and the near key', () => {
    const more = 'outbox:\n  minGap: 10\n  quiet_hours: false\n  colour: red\n';
    const keys = 'expected one of quietHours, minGap, maxPerDay, urgent, repeatInDoubt';
    expect(refusal(MINIMAL + more).split('\n')).toEqual([
      expect.stringMatching(/^employee.yaml:5: outbox.minGap: expected a duration with its unit/),
      `employee.yaml:6: outbox.quiet_hours: unknown key; ${keys}. Did you mean "quietHours"?`,
      `employee.yaml:7: outbox.colour: unknown key; ${keys}`,
    ]);
  });

  it.each([
    ['', /:1: name: is missing/],
    ['- a', /:1: expected indented "key: value" lines/],
    [MINIMAL.replace('Shanghai', 'Shangai'), /:2: timezone: .*Did you mean "Asia\/Shanghai"/],
    [MINIMAL.replace('Shanghai', 'Beijing'), /Did you mean "Asia\/Shanghai"/],
    [MINIMAL.replace('timezone: ', 'timezone：'), /:2: .*full-width colon/],
    [MINIMAL.replace('Ada', '"A\\0"'), /:1: name: .*control characters/],
    [MINIMAL.replace('boss', 'webhook:boss'), /:3: manager: expected a name without ":"/],
  ])('is refused: %j', (source, message) => {
    expect(refusal(source)).toMatch(message);
  });

  it.each([
    ['people: { bos: }', /:3: manager: "boss" is not in people.*Did you mean "bos"/],
    ['people: { boss: { reportsTo: constructor } }', /people.boss.reportsTo: .* not in people/],
    ['people:\n  boss:\n  "a:b":', /:6: people.a:…: expected a name without ":"/],
    [
      'people:\n  boss: { channels: { webhook: 1 } }\n  sam: { channels: { webhook: "1" } }',
      /:6: people.sam.channels.webhook: .*already boss's/,
    ],
    ['people: { boss: { language: fr } }', /language: expected en or zh/],
    ['people: { boss: { channels: { webhook: "${ID}" } } }', /only URLs and secrets/],
    ['modle: {}', /:4: modle: unknown key.*Did you mean "model"/],
    ['"a\\nb": 1\nc: 1', /:5: c: unknown key/],
    ['name: Bob', /:4: this key is given twice/],
    ['outbox:\n  urgent:\n    - reply\n    - remindr', /:7: outbox.urgent.1: .*mean "reminder"/],
    ['outbox: { maxPerDay: 0 }', /maxPerDay: expected a whole number/],
    ['outbox: { minGap: -5m }', /minGap: expected a duration/],
    ['outbox: { minGap: 1h30 }', /minGap: expected a duration/],
    ['inbox: { settle: 1500m }', /settle: .*a day at most/],
    ['outbox: { quietHours: 25:00-08:00 }', /quietHours: expected two different times/],
    ['outbox: { quietHours: 08:00-08:00 }', /quietHours: expected two different times/],
    ['channels: { webhook: { url: "localhost:9000", secret: "${S}" } }', /url: expected an http/],
    ['channels: { webhook: { url: "${U}", secret: ${S} } }', /:4: expected quotes around/],
  ])('is refused: %j', (more, message) => {
    expect(refusal(MINIMAL + more)).toMatch(message);
  });

  it.each([
    ['url: "${U}", secret: hunter2', /secret: .*Put the secret itself in that environment/],
    ['url: "${U}", secret: "${S}hunter2"', /secret: expected a reference/],
    ['url: "${U}", secret: "${S:-hunter2}"', /secret: expected a reference/],
    ['url: "${U}", secret:hunter2', /a space between the key and its value/],
    ['url: "${U}", secret hunter2', /a space between the key and its value/],
    ['url: "${U}", secret=hunter2', /a space between the key and its value/],
    ['url: "${U}", secret: *hunter2', /in quotes/],
    ['url: "${U}", secret: !hunter2 ', /not valid YAML/],
    ['url: "${U}", secret: !hunter2! ', /not valid YAML/],
    ['url: "${U}", secret: "hunter2', /not valid YAML/],
    ['url: "http://ada:hunter2@example.org", secret: "${S}"', /url: .*without a password/],
    ['url: "${SCHEME}://${USER}:hunter2@${HOST}", secret: "${S}"', /url: .*without a password/],
    ['url: "${USER}:hunter2@example.org", secret: "${S}"', /url: .*without a password/],
    ['url: "http://ada:${P}hunter2@example.org", secret: "${S}"', /url: .*without a password/],
    ['url: "http://ada:hunter2/@example.org", secret: "${S}"', /url: expected an http/],
  ])('never has its secret repeated: %s', (webhook, expected) => {
    const message = refusal(`${MINIMAL}channels: { webhook: { ${webhook} } }`);
    expect(message).toMatch(expected);
    expect(message).not.toContain('hunter2');
  });

  it('cannot explode through aliases or nesting', () => {
    const levels = Array.from(
      { length: 9 },
      (_, n) => `k${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`,
    );
    expect(refusal(`k0: &a0 [x]\n${levels.join('\n')}`)).toMatch(/at most 100/);
    expect(refusal(`a: &a x\nb: [${'*a,'.repeat(101)}]`)).toMatch(/:2: expected at most 100/);
    expect(refusal(`name: ${'['.repeat(50_000)}`)).toMatch(/nested too deeply/);
    expect(refusal(`${MINIMAL}people: &loop { boss: *loop }`)).toMatch(/unknown key/);
  });

  it('fails in no other way than with a ConfigError, whatever is typed into it', () => {
    const source = `${MINIMAL}people:\n  boss: { aliases: [a] }\noutbox:\n  minGap: 1h\n`;
    const typed = fc.string({
      unit: fc.constantFrom(...':-?[]{}&*!|>"\'#%<, \n\t~a1：'),
      maxLength: 5,
    });
    const property = fc.property(fc.nat(source.length), typed, (at, text) => {
      try {
        parseEmployee('employee.yaml', source.slice(0, at) + text + source.slice(at));
        return true;
      } catch (error) {
        return error instanceof ConfigError && error.message.startsWith('employee.yaml:');
      }
    });
    expect(fc.check(property, { seed: 1, numRuns: 1000 }).counterexample).toBeNull();
  });
});
