import { readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startDingtalk } from '../platforms/stand-ins/dingtalk.js';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

it('goes from init to a paired manager on DingTalk Stream, a notification and retirement', async () => {
  const site = await createSite([]);
  const chat = await startDingtalk({ now: Date.now });
  onTestFinished(() => Promise.all([site.close(), chat.close()]));
  const cwd = dirname(site.env.ONDUTY_EMPLOYEES_DIR);
  const onduty = async (args, env) => {
    const command = site.run('cli', args, { cwd, env });
    return { code: await command.exited, output: command.output };
  };

  const made = await onduty(['init', '--yes', '--platform', 'dingtalk', '--json']);
  expect(JSON.parse(made.output).missing).toEqual([
    'ADA_DINGTALK_CLIENT_ID',
    'ADA_DINGTALK_CLIENT_SECRET',
  ]);
  expect((await stat(join(cwd, '.env'))).mode & 0o077).toBe(0);

  const file = join(site.env.ONDUTY_EMPLOYEES_DIR, 'ada', 'employee.yaml');
  await writeFile(
    file,
    `${await readFile(file, 'utf8')}    apiUrl: ${chat.url}\ninbox: { settle: 0s }\noutbox: { quietHours: false }\ncalendar: { country: none }\n`,
  );
  const { clientId, clientSecret } = chat.settings().values;
  await writeFile(
    join(cwd, '.env'),
    `\uFEFFADA_DINGTALK_CLIENT_ID=${clientId}\r\nADA_DINGTALK_CLIENT_SECRET="${clientSecret}"\r\n`,
  );

  const running = await site.start({ cwd });
  const port = { ONDUTY_URL: new URL((await running.request('GET', '/readyz')).url).origin };
  // Its output is no terminal, and so may be a log that others read.
  await until('the hint', () => running.output.includes('run "onduty pair --employee ada"'));
  expect(running.output).toContain('run "onduty console"');
  expect(running.output).not.toMatch(/sign-in=|pair \w{5}-\w{5}/);
  const [asked] = /pair \S{11}/.exec((await onduty(['pair', '--employee', 'ada'], port)).output);
  await chat.push({ id: 1, from: chat.people[0], text: asked });
  await until('the pairing', () => chat.posted.length === 1);

  const [sound, unsound, notified] = await Promise.all([
    onduty(['doctor']),
    onduty(['doctor'], { ADA_DINGTALK_CLIENT_SECRET: 'wrong' }),
    onduty(['notify', 'the build is done', '--key', 'build'], port),
  ]);
  expect(sound).toEqual({
    code: 0,
    output: expect.stringMatching(/with JetStream.*Stream is open/s),
  });
  expect(unsound).toEqual({
    code: 1,
    output: expect.stringContaining('Check clientId and clientSecret'),
  });
  expect(notified).toEqual({ code: 0, output: 'Queued.\n' });
  await until('the notification', () => chat.posted.length === 2);
  expect(chat.posted[1]).toMatchObject({ conversation: chat.people[0], text: 'the build is done' });

  expect((await onduty(['retire', 'ada'])).code).toBe(0);
  await until('the connection to close', () => chat.connections() === 0);
  expect((await running.write('hello')).status).toBe(410);
  expect((await running.get('/v1/employees')).items[0]).toMatchObject({
    id: 'ada',
    standing: 'retired',
  });
}, 180_000);
