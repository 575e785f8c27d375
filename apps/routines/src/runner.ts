import { Inject, Injectable } from '@nestjs/common';
import { entryOf, type LogEvent } from '@onduty/events';
import { knownSecrets, type SecretsOf } from '@onduty/intake';
import { counted, createModels, type Ask } from '@onduty/models';
import { momentOf } from '@onduty/runtime';
import { PLATFORM, type Platform } from '@onduty/service';
import { readDiary, readSource, recheck, type SourceContext } from '@onduty/sources';
import { isHired, type Employee, type EmployeeState } from '@onduty/state';
import { conclude, type Check, type Errand } from './errand.js';

/** Runs the errands that the log has recorded. */
@Injectable()
export class Runner {
  private readonly ask: Ask;
  private readonly secretsOf: SecretsOf;

  constructor(@Inject(PLATFORM) private readonly platform: Platform) {
    const models = createModels({ env: platform.env, now: this.now });
    this.ask = counted(models.ask, platform.metrics);
    this.secretsOf = knownSecrets(platform);
  }

  async run(errand: Errand, state: EmployeeState, lost: AbortSignal): Promise<LogEvent[]> {
    if (!isHired(state)) throw new Error(`${state.id} has no configuration`);
    const timeUp = new AbortController();
    const stop = () => timeUp.abort();
    const cancel = this.platform.clock.at(errand.deadline, stop);
    lost.addEventListener('abort', stop);
    try {
      return await this.answer(errand, state, this.contextOf(errand, state, timeUp.signal));
    } finally {
      cancel();
      lost.removeEventListener('abort', stop);
    }
  }

  private async answer(errand: Errand, { config }: Employee, context: SourceContext) {
    const secrets = this.secretsOf(config);
    const moment = () => momentOf(this.platform.clock);
    switch (errand.kind) {
      case 'read': {
        const { source, position, language } = errand;
        const reading = await readSource(source, position, { ...context, language });
        return conclude(errand, reading, secrets, moment());
      }
      case 'recheck': {
        const answers = await Promise.all(errand.checks.map((check) => ask(check, context)));
        return conclude(errand, answers, secrets, moment());
      }
      case 'diary': {
        const { url, period, language } = errand;
        const diary = await readDiary(url, period, { ...context, language });
        return conclude(errand, diary, secrets, moment());
      }
      case 'ask': {
        const calls = await this.ask(errand.model, errand.prompt, context.signal);
        return conclude(errand, calls, secrets, moment());
      }
    }
  }

  private contextOf({ isFromChat }: Errand, { config }: Employee, signal: AbortSignal) {
    const context: SourceContext = { env: this.platform.env, now: this.now, signal };
    if (isFromChat) return { ...context, allow: config.fromChat.allow };
    const { botToken, apiUrl } = entryOf(config.accounts, 'slack')?.settings ?? {};
    return botToken === undefined ? context : { ...context, slack: { botToken, apiUrl } };
  }

  private readonly now = () => this.platform.clock.now();
}

async function ask({ source, ids }: Check, context: SourceContext) {
  const answers = await recheck(source, ids, context);
  return ids.map((id) => answers.get(id) ?? 'unconfirmed');
}
