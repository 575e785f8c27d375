import { readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { parse, stringify } from 'yaml';
import { startWecomBot } from '../platforms/stand-ins/wecom-bot.js';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

it("goes from init to a reminder on WeCom's AI bot, whose connection doctor leaves alone", async () => {
  const site = await createSite([]);
  const chat = await startWecomBot({ now: Date.now });
  onTestFinished(() => Promise.all([site.close(), chat.close()]));
  const cwd = dirname(site.env.ONDUTY_EMPLOYEES_DIR);
  const onduty = async (...args) => {
    const command = site.run('cli', args, { cwd });
    return { code: await command.exited, output: command.output };
  };

  const made = await onduty('init', '--yes', '--platform', 'wecom', '--json');
  expect(JSON.parse(made.output).missing).toEqual(['ADA_WECOM_BOT_ID', 'ADA_WECOM_BOT_SECRET']);
  const { botId, botSecret, apiUrl } = chat.settings().values;
  await writeFile(
    join(cwd, '.env'),
    `ADA_WECOM_BOT_ID=${botId}\nADA_WECOM_BOT_SECRET=${botSecret}\n`,
  );
  const file = join(site.env.ONDUTY_EMPLOYEES_DIR, 'ada', 'employee.yaml');
  const config = parse(await readFile(file, 'utf8'));
  config.channels.wecom.apiUrl = apiUrl;
  await writeFile(file, stringify(config));

  chat.haveWritten.clear();
  const [from] = chat.people;
  const running = await site.start({ cwd });
  const { code } = await (await running.request('POST', '/v1/employees/ada/pairings', {})).json();
  await chat.push({ id: 1, from, text: `pair ${code}` });
  await until('the pairing', () => chat.posted.length === 1);

  await chat.push({ id: 2, from, text: '3秒后提醒我喝水' });
  expect(await onduty('doctor')).toEqual({
    code: 0,
    output: expect.stringContaining('its connection is open'),
  });
  await until('the reminder', () => chat.posted.length === 3);
  expect(chat.posted[2]).toMatchObject({
    conversation: from,
    text: expect.stringMatching(/^提醒：喝水/),
  });
  expect(chat.subscriptions).toBe(1);
}, 180_000);
