import type { Decision } from '../events/catalogue.js';
import type { Origin } from '../events/envelope.js';
import type { Employee } from '../state.js';
import type { RulePorts } from './ports.js';
import { allow, refuse, type Ruling } from './ruling.js';

/** What a decision may do, which comes from its root cause and from nothing that it says. */
export interface Authority {
  /** On whose behalf it acts. */
  person?: string;
  operator: boolean;
  /** Somebody asked for this just now. Otherwise it may only read, tell and ask. */
  attended: boolean;
  /** The other employee's task whose work it continues. */
  parent?: Extract<Origin, { kind: 'delegation' }>;
}

/** Everything that an action is judged on. */
export interface RuleContext {
  state: Employee;
  decision: Decision;
  authority: Authority;
  now: number;
  ports: RulePorts;
}

export type AuthorityContext = Pick<RuleContext, 'state' | 'authority'>;

export function authorityOf({ origin, data }: Decision): Authority {
  // A task may have begun with its approver's word, and is still its requester's.
  if (data.turn?.review !== undefined)
    return { person: data.turn.speaker.person, operator: false, attended: true };
  switch (origin.kind) {
    case 'person':
      return { person: origin.person, operator: false, attended: !data.turn?.overheard };
    case 'operator':
      return { operator: true, attended: true };
    case 'timer':
      return { person: data.turn?.speaker.person, operator: false, attended: false };
    case 'delegation':
      return { person: origin.person, operator: false, attended: false, parent: origin };
    case 'routine':
      return { person: origin.owner, operator: false, attended: false };
    case 'watchdog':
    case 'outside':
    case 'bot':
      return { operator: false, attended: false };
  }
}

/** The manager and the administrator see and change everybody's items. */
export function oversees({ state, authority }: RuleContext): boolean {
  return authority.operator || authority.person === state.config.manager;
}

export function ownOrAdministrator({ authority }: RuleContext, person: string): Ruling {
  if (authority.operator) return allow('administrator');
  return authority.person === person ? allow('own-item') : refuse('not-permitted');
}
