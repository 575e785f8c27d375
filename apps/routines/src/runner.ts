import { Inject, Injectable } from '@nestjs/common';
import {
  entryOf,
  isHired,
  runsProgram,
  type Ask,
  type Employee,
  type EmployeeState,
  type LogEvent,
} from '@onduty/kernel';
import { counted, createModels } from '@onduty/models';
import { readStretch } from '@onduty/projections';
import { eventsOfAnswer, type Check, type RoutineEffect } from '@onduty/routines';
import { tickOf, type Clock } from '@onduty/runtime';
import { CLOCK, ENV, KnownSecrets, LOGGER, Projections } from '@onduty/service';
import { readDiary, readSource, recheck, type SourceContext } from '@onduty/sources';
import { WorkQueue } from '@onduty/work';
import type { Logger } from 'pino';
import { Registry } from 'prom-client';
import { readByWorker } from './read-by-worker.js';

/** Runs the effects that the log has recorded. */
@Injectable()
export class Runner {
  private readonly ask: Ask;

  constructor(
    @Inject(ENV) private readonly env: NodeJS.ProcessEnv,
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    metrics: Registry,
    private readonly secrets: KnownSecrets,
    private readonly queue: WorkQueue,
    private readonly projections: Projections,
  ) {
    const models = createModels({ env, now: this.now });
    this.ask = counted(models.ask, metrics);
  }

  async run(effect: RoutineEffect, state: EmployeeState, lost: AbortSignal): Promise<LogEvent[]> {
    if (!isHired(state)) throw new Error(`${state.id} has no configuration`);
    const timeUp = new AbortController();
    const stop = () => timeUp.abort();
    const cancel = this.clock.at(effect.deadline, stop);
    lost.addEventListener('abort', stop);
    try {
      return await this.answer(effect, state, this.contextOf(effect, state, timeUp.signal));
    } finally {
      cancel();
      lost.removeEventListener('abort', stop);
    }
  }

  private async answer(effect: RoutineEffect, { id, config }: Employee, context: SourceContext) {
    const secrets = this.secrets.of(config);
    const { queue, clock, logger } = this;
    const tick = () => tickOf(clock);
    switch (effect.kind) {
      case 'read': {
        const { source, position, language } = effect;
        const reading = await (runsProgram(source)
          ? readByWorker({ queue, clock, logger }, { source, position, language }, context.signal)
          : readSource(source, position, { ...context, language }));
        return eventsOfAnswer(effect, reading, secrets, tick());
      }
      case 'recheck': {
        const answers = await Promise.all(effect.checks.map((check) => ask(check, context)));
        return eventsOfAnswer(effect, answers, secrets, tick());
      }
      case 'diary': {
        const { url, period, language } = effect;
        const diary = await readDiary(url, period, { ...context, language });
        return eventsOfAnswer(effect, diary, secrets, tick());
      }
      case 'talk': {
        const found = await this.projections.about(id, readStretch(id, effect.stretch));
        return eventsOfAnswer(effect, found, secrets, tick());
      }
      case 'ask': {
        const calls = await this.ask(effect.model, effect.prompt, context.signal);
        return eventsOfAnswer(effect, calls, secrets, tick());
      }
    }
  }

  private contextOf({ isFromChat }: RoutineEffect, { config }: Employee, signal: AbortSignal) {
    const context: SourceContext = { env: this.env, now: this.now, signal };
    if (isFromChat) return { ...context, allow: config.fromChat.allow };
    const { botToken, apiUrl } = entryOf(config.accounts, 'slack')?.settings ?? {};
    return botToken === undefined ? context : { ...context, slack: { botToken, apiUrl } };
  }

  private readonly now = () => this.clock.now();
}

async function ask({ source, ids }: Check, context: SourceContext) {
  const answers = await recheck(source, ids, context);
  return ids.map((id) => answers.get(id) ?? 'unconfirmed');
}
