import { Module } from '@nestjs/common';
import { Accounts } from '@onduty/channels';
import { expandReferences } from '@onduty/config';
import { IntakeModule } from '@onduty/intake';
import type { Clock } from '@onduty/runtime';
import { CLOCK, ENV } from '@onduty/service';
import { Connections } from './connections.js';
import { Directory } from './directory.js';
import { Hooks } from './hooks.js';

const accounts = {
  provide: Accounts,
  inject: [ENV, CLOCK],
  useFactory: (env: NodeJS.ProcessEnv, clock: Clock) =>
    new Accounts({ expand: (text) => expandReferences(text, env), now: () => clock.now() }),
};

@Module({ imports: [IntakeModule], providers: [accounts, Directory, Hooks, Connections] })
export class IngressModule {}
