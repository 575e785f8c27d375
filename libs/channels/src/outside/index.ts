import type { OutsideEvent } from '@onduty/employee';
import type { Hook, HookRequest } from '../inbound.js';
import { receiveCloudEvent } from './cloud-events.js';
import { receiveGithub } from './github.js';

type Receive = (request: HookRequest, secret: string, now: number) => Hook<OutsideEvent>;

/** By the key under `events` in `employee.yaml`. */
export const OUTSIDE_HOOKS: Record<string, Receive> = {
  github: receiveGithub,
  cloudevents: receiveCloudEvent,
};
