import { join } from 'node:path';
import { api, FolderErrors, signInLink } from '@onduty/api';
import { AdminToken, readSettings, requiredSetting, type Settings } from '@onduty/config';
import { coordinator } from '@onduty/coordinator';
import { rememberedSecret } from '@onduty/embedded';
import { ingress } from '@onduty/ingress';
import { configSubmitter, Intake } from '@onduty/intake';
import { isHired, isStoodDown, reasonOf } from '@onduty/kernel';
import { loop } from '@onduty/loop';
import { outbox } from '@onduty/outbox';
import { projector } from '@onduty/projector';
import { routines } from '@onduty/routines-service';
import { Replica } from '@onduty/runtime';
import { announceInstallation } from '@onduty/sandbox';
import { scheduler } from '@onduty/scheduler';
import { composeServices, createLogger, launch, lifetime } from '@onduty/service';
import { readWatchdogSettings } from '@onduty/watchdog';
import { openChat } from '../chat.js';
import { withCleanUp } from '../clean-up.js';
import { ADMIN_TOKEN_NAME, adminTokenFile } from '../client.js';
import { Client } from '../http-client.js';
import { employeesDir, followFolders } from '../follow-folders.js';
import { assertPortIsFree } from '../free-port.js';
import { openInstallation } from '../installation.js';
import { ownNatsMark } from '../own-nats-mark.js';
import { serveDefaultPool } from '../own-worker.js';
import { sayOnStderr, type Say } from '../terminal.js';
import { keepWatchdog } from '../watchdog.js';
import { invitationFor } from './pair.js';
import { eraseAtStart } from './prune.js';

const SERVICES = [ingress, loop, coordinator, scheduler, routines, outbox, projector, api];

export interface StartOptions {
  chat: boolean;
  employee?: string;
}

/** Every service in this process, on one port, until a signal or a fault ends it. */
export function start(options: StartOptions): Promise<void> {
  const given = readSettings(process.env);
  // A mistake in them must stop the start, and not just the watchdog.
  readWatchdogSettings(process.env);
  const chatting = options.chat && process.stdin.isTTY && process.stdout.isTTY;
  const logFile = chatting ? join(given.ONDUTY_DATA_DIR, 'onduty.log') : undefined;
  const { ended, end, fail: onFatal, signal } = lifetime();
  let printer: Say = sayOnStderr;
  const say: Say = (line) => printer(line);

  return withCleanUp(async (defer) => {
    const installation = await openInstallation(given, { say, onFatal });
    defer(() => installation.close());
    defer(await announceInstallation(process.env));
    await assertPortIsFree(given);
    await eraseAtStart(installation, { say, signal });
    const settings = await withAdminToken(installation.settings);

    const logger = createLogger('onduty', settings, logFile);
    const mark = ownNatsMark(given);
    const running = await launch(composeServices('onduty', SERVICES), {
      settings,
      logger,
      onFatal,
      signal,
      hadLog: await mark?.isSet(),
      onWaiting: logFile ? (reason) => say(`Waiting to start. ${reason}`) : undefined,
    });
    defer(() => running.stop());
    await installation.embeddedNats?.noteLog();
    await mark?.set();
    const { app, infrastructure } = running;
    const replica = app.get(Replica);
    defer(serveDefaultPool(infrastructure, replica));

    const dir = employeesDir(settings);
    const submit = configSubmitter(infrastructure, replica);
    const errors = app.get(FolderErrors);
    const folders = await followFolders(dir, {
      submit,
      replica,
      env: infrastructure.env,
      say,
      errors,
    });
    defer(folders.close);

    const apiUrl = await running.listen();
    say(`Onduty is ready at ${apiUrl}, with the employees in ${dir}.`);
    defer(keepWatchdog({ settings, apiUrl, logFile, say }));
    if (!given.ONDUTY_ADMIN_TOKEN) {
      say(`The API's token is in ${adminTokenFile(settings)}.`);
    }

    const token = requiredSetting(settings, 'ONDUTY_ADMIN_TOKEN');
    // What is not a terminal is a log, which others read.
    say(
      process.stderr.isTTY
        ? `Sign in to the console: ${signInLink(apiUrl, token, Date.now())}`
        : 'For a link that signs you in to the console, run "onduty console".',
    );
    const client = new Client(apiUrl, token).below('v1', 'employees');
    for (const employee of replica
      .employees()
      .filter(isHired)
      .filter((one) => !isStoodDown(one))) {
      const invitation = await invitationFor(employee, client).catch(reasonOf);
      if (invitation) say(invitation);
    }

    if (logFile) {
      say(`Logs go to ${logFile}.`);
      const ids = options.employee ? [options.employee] : folders.ids;
      const employee = ids.flatMap((id) => replica.employee(id) ?? []).find(isHired);
      if (employee) {
        const chat = await openChat({
          employee,
          broker: infrastructure.broker,
          intake: app.get(Intake),
          replica,
          onLeave: end,
        });
        printer = chat.say;
        defer(() => chat.close());
      } else {
        say(`There is no employee ${options.employee ?? 'running'} to chat with.`);
      }
    }
    await ended;
  });
}

async function withAdminToken(settings: Settings): Promise<Settings> {
  const token =
    settings.ONDUTY_ADMIN_TOKEN ??
    (await rememberedSecret(settings.ONDUTY_DATA_DIR, ADMIN_TOKEN_NAME));
  const [issue] = AdminToken.safeParse(token).error?.issues ?? [];
  if (issue) throw new Error(`${adminTokenFile(settings)}: ${issue.message}`);
  return { ...settings, ONDUTY_ADMIN_TOKEN: token };
}
