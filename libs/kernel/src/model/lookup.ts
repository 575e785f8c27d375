import type { z } from 'zod';
import type { ProposalContext } from '../actions/tool.js';
import type { Employee } from '../state.js';
import type { Found } from './found.js';

/** Of one look-up's result, as JSON. What is longer is cut, so a look-up with more gives it in pages. */
export const RESULT_CHARACTERS = 12_000;

/** Stands in a prompt for outside text that the turn has not asked for. */
export const NOT_SHOWN = '[read_record]';

/** What look-ups read from outside the state. A feature adds `kind: { query; result }`. */
export interface Reads {}

type QueryOf<Kind extends keyof Reads> = Reads[Kind] extends { query: infer Query } ? Query : never;
type ResultOf<Kind extends keyof Reads> = Reads[Kind] extends { result: infer Result }
  ? Result
  : never;

export interface Read {
  kind: keyof Reads;
  query: unknown;
}

export type Readers = {
  [Kind in keyof Reads]: (
    query: QueryOf<Kind>,
    state: Employee,
    signal: AbortSignal,
  ) => Promise<ResultOf<Kind>>;
};

/** Rules that read, with the I/O left to whoever drives the turn. */
export type Lookup<Result> = Generator<{ read: Read }, Result, unknown>;

export function* read<Kind extends keyof Reads>(
  kind: Kind,
  query: QueryOf<Kind>,
): Lookup<ResultOf<Kind>> {
  return (yield { read: { kind, query } }) as ResultOf<Kind>;
}

/** Why a look-up came to nothing, in words for the model. */
export class LookupFailed extends Error {}

export type LookupContext = ProposalContext;

/** A tool with which a model reads before it decides. */
export interface LookupDefinition<Fields = unknown> {
  name: string;
  description: string;
  schema: z.ZodType<Fields>;
  /** It goes by what seldom changes, so that providers can cache the tools. */
  isOffered?(state: Employee): boolean;
  /** Throws `LookupFailed`. */
  run(context: LookupContext, fields: Fields): Found | Lookup<Found>;
}
