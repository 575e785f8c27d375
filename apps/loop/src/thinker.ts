import { Inject, Injectable } from '@nestjs/common';
import { referencedSecrets } from '@onduty/config';
import type { LogEvent } from '@onduty/events';
import { createModels, type Ask } from '@onduty/models';
import { PLATFORM, type Platform } from '@onduty/service';
import { isHired, type Employee, type EmployeeState } from '@onduty/state';
import { Counter } from 'prom-client';
import { drive, type Mind } from './judgement/drive.js';
import type { Thought } from './judgement/think.js';

/** The process's one way to a model, so that its breakers see every call. */
@Injectable()
export class Thinker {
  private readonly ask: Ask;

  constructor(@Inject(PLATFORM) private readonly platform: Platform) {
    const { env, clock, metrics } = platform;
    const models = createModels({ env, now: () => clock.now() });
    const calls = new Counter({
      name: 'onduty_model_calls_total',
      help: 'Calls to a model, by what came of them',
      labelNames: ['reply'],
      registers: [metrics],
    });
    const tokens = new Counter({
      name: 'onduty_model_tokens_total',
      help: 'Tokens that models have used',
      registers: [metrics],
    });
    this.ask = async (...request) => {
      const made = await models.ask(...request);
      for (const { reply, spent } of made) {
        calls.inc({ reply: reply.kind });
        tokens.inc(spent.tokens);
      }
      return made;
    };
  }

  mindFor({ config }: Employee): Mind {
    const { clock, env } = this.platform;
    return { ask: this.ask, clock, secrets: referencedSecrets(config, env) };
  }

  think(thought: Thought, state: EmployeeState, lost: AbortSignal): Promise<LogEvent[]> {
    if (!isHired(state)) throw new Error(`${state.id} has no configuration`);
    return drive(state, thought, this.mindFor(state), lost);
  }
}
