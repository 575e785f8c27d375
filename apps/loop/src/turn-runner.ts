import { Inject, Injectable } from '@nestjs/common';
import { PromptIndex, type ModelTurn } from '@onduty/employee';
import {
  isHired,
  type Ask,
  type Employee,
  type EmployeeState,
  type LogEvent,
  type Readers,
} from '@onduty/kernel';
import { counted, createModels } from '@onduty/models';
import type { Clock } from '@onduty/runtime';
import { CLOCK, ENV, KnownSecrets, LOGGER } from '@onduty/service';
import type { Logger } from 'pino';
import { Registry } from 'prom-client';
import { drive, type ModelAccess } from './drive.js';
import { READERS } from './readers/readers.module.js';

/** The loop's one way to a model, so that its breakers see every call. */
@Injectable()
export class TurnRunner {
  private readonly ask: Ask;
  private readonly prompts = new PromptIndex();

  constructor(
    @Inject(ENV) env: NodeJS.ProcessEnv,
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(READERS) private readonly readers: Partial<Readers>,
    private readonly secrets: KnownSecrets,
    metrics: Registry,
  ) {
    const models = createModels({ env, now: () => clock.now() });
    this.ask = counted(models.ask, metrics);
  }

  contextFor({ id: employee, config }: Employee): ModelAccess {
    const { ask, clock, logger, readers } = this;
    return {
      ask,
      clock,
      secrets: this.secrets.of(config),
      readers,
      onReadError: (err, kind) => logger.warn({ err, employee, kind }, 'a look-up failed'),
    };
  }

  async run(modelTurn: ModelTurn, state: EmployeeState, lost: AbortSignal): Promise<LogEvent[]> {
    if (!isHired(state)) throw new Error(`${state.id} has no configuration`);
    const events = await drive(state, modelTurn, this.contextFor(state), lost);
    return events.map((event) =>
      event.type === 'model.called' ? this.prompts.shorten(event) : event,
    );
  }

  /** Later calls need not store again what the prompts of these hold. */
  noteCommitted(events: LogEvent[]): void {
    for (const event of events) this.prompts.remember(event);
  }
}
