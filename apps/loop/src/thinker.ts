import { Inject, Injectable } from '@nestjs/common';
import { referencedSecrets } from '@onduty/config';
import type { LogEvent } from '@onduty/events';
import { counted, createModels, type Ask } from '@onduty/models';
import { PLATFORM, type Platform } from '@onduty/service';
import { isHired, type Employee, type EmployeeState } from '@onduty/state';
import { drive, type Mind } from './judgement/drive.js';
import type { Thought } from './judgement/think.js';

/** The loop's one way to a model, so that its breakers see every call. */
@Injectable()
export class Thinker {
  private readonly ask: Ask;

  constructor(@Inject(PLATFORM) private readonly platform: Platform) {
    const { env, clock, metrics } = platform;
    const models = createModels({ env, now: () => clock.now() });
    this.ask = counted(models.ask, metrics);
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
