import { Item, Language, McpSource, runsProgram, Source } from '@onduty/kernel';
import { z } from 'zod';
import { Refusal } from './protocol.js';

/** Says only that a read may be waiting. The claim decides. */
export const ReadHint = z.object({ readId: z.uuid() });
export type ReadHint = z.infer<typeof ReadHint>;

const SourceAssignment = z.object({
  source: Source.refine(runsProgram),
  position: z.object({ since: z.number().optional(), memo: z.string().optional() }),
  language: Language,
});
export type SourceAssignment = z.infer<typeof SourceAssignment>;

/** A routine's source, which gives `ItemsRead`, or a look-up's call of a tool, which gives `TextRead`. */
export const ReadAssignment = z.union([SourceAssignment, z.object({ call: McpSource })]);
export type ReadAssignment = z.infer<typeof ReadAssignment>;

const reason = z.string().max(2000);
const Failure = z.object({ ok: z.literal(false), reason });

export const ItemsRead = z.discriminatedUnion('ok', [
  z.object({
    ok: z.literal(true),
    items: z.array(Item),
    memo: z.string().optional(),
    incomplete: reason.optional(),
    unordered: reason.optional(),
  }),
  Failure,
]);

export const TextRead = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), text: z.string(), isError: z.boolean() }),
  Failure,
]);

/** The worker makes `claimId`. A later claim takes the read over. Whoever asked checks the reading. */
export const ReadReport = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['claim', 'heartbeat']), claimId: z.uuid() }),
  z.object({ kind: z.literal('result'), reading: z.unknown() }),
]);
export type ReadReport = z.infer<typeof ReadReport>;

/** A refusal means stop. Only a claim is answered with the assignment. */
export const ReadAnswer = z.union([Refusal, z.object({ assignment: ReadAssignment.optional() })]);
export type ReadAnswer = z.infer<typeof ReadAnswer>;
