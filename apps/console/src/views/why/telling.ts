// These bring in the events that the features add to the kernel's.
import type {} from '@onduty/employee';
import type {} from '@onduty/incidents';
import type {} from '@onduty/memory';
import type {} from '@onduty/routines';
import type {} from '@onduty/skills';
import type { LogEvent } from '@onduty/kernel';
import type { Refused } from '../../api/routes.js';
import type { Tone } from '../../parts/states.js';
import type { Namer } from '../../parts/text.js';
import type { Addressee } from '../addressee.js';

/** An event, with its actions as the API words them. */
export type Step = LogEvent & { intentions?: string[]; refused?: Refused[] };

export interface Telling {
  sentence: string;
  tone?: Tone;
  quote?: string;
  /** What the employee or an executor wrote, in Markdown. */
  message?: string;
  /** What a look-up was given. */
  given?: object;
  aside?: string;
  /** Long texts, which open on request. */
  exhibits?: { name: string; text: string }[];
}

export interface Cast {
  /** The employee's. */
  name: string;
  nameOf: Namer;
  addressee: Addressee;
  events: LogEvent[];
}
