import { z } from 'zod';
import { Level, PolicyChange } from '../config/policy.js';
import { instant, type Language } from '../fields.js';
import { ToolCall } from '../model/prompt.js';
import type { Employee } from '../state.js';

export const WorkCard = z.object({
  title: z.string(),
  executor: z.string(),
  operations: z.array(z.object({ name: z.string(), description: z.string().optional() })),
  level: Level,
  goal: z.string().optional(),
  definitionOfDone: z.string().optional(),
  rollback: z.string().optional(),
});

const mayRepeat = z.boolean().optional().describe('An earlier attempt may have taken effect');

/** An approval's subject for the console, with what it only refers to filled in. */
export const ApprovalCard = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('work'),
    title: z.string(),
    work: z.array(WorkCard),
    context: z.array(z.string()).describe('What else the executor will read'),
    resultTo: z.string().optional().describe('Where the result goes, if the request names a place'),
    mayRepeat,
  }),
  z.object({
    kind: z.literal('call'),
    title: z.string(),
    call: ToolCall,
    mayRepeat,
    isRepeatable: z.boolean().optional().describe('It may be approved for the rest of its task'),
  }),
  z.object({ kind: z.literal('program'), from: z.string(), text: z.string() }),
  z.object({ kind: z.literal('message'), to: z.string(), text: z.string() }),
  z.object({
    kind: z.literal('reminder'),
    to: z.string().nullable().describe('Null for the employee itself'),
    text: z.string(),
    dueAt: instant,
    repeats: z.string().optional(),
    chases: z.boolean(),
    chasesEvery: z.string().optional().describe('In words, if the request sets the pace'),
  }),
  z.object({
    kind: z.literal('memory'),
    remember: z.string().optional(),
    forget: z.string().optional(),
  }),
  z.object({
    kind: z.literal('skill'),
    name: z.string(),
    text: z
      .object({
        description: z.string(),
        instructions: z.string(),
        keywords: z.array(z.string()),
        replaces: z.boolean(),
      })
      .optional()
      .describe('Absent when the skill is to be removed'),
  }),
  z.object({ kind: z.literal('policy'), changes: z.array(PolicyChange).optional() }),
  z.object({
    kind: z.literal('routine'),
    title: z.string(),
    schedule: z.string().optional().describe('In words, for a new one'),
    json: z.string().describe('The rest of it, or the change to it'),
  }),
]);
export type ApprovalCard = z.infer<typeof ApprovalCard>;

export interface CardView {
  state: Employee;
  requester: string;
  language: Language;
  now: number;
  /** Only the manager and the administrator are shown a policy change, and a task's memories. */
  oversees: boolean;
  isApprover: boolean;
  isPending: boolean;
}
