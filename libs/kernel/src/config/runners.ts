import { z } from 'zod';

const command = z.array(z.string()).min(1);
/** Names to values, which keep their `${NAME}` references until the worker reads them. */
const variables = z.record(z.string(), z.string());

/** What a program may do beyond the default, or `false` to run it unconfined. */
export const Sandbox = z.union([
  z.literal(false),
  z.object({
    /** Where work that only reads may write, besides its own directory. */
    writes: z.array(z.string()).optional(),
    /** Absent, it keeps the whole network. */
    hosts: z.array(z.string()).optional(),
    /** Variables that the program gets a placeholder for, and the hosts that get their values. */
    credentials: z.record(z.string(), z.array(z.string())).optional(),
  }),
]);
export type Sandbox = z.infer<typeof Sandbox>;

export const McpServer = z.union([
  z.object({ command, env: variables.default({}) }),
  z.object({ url: z.string(), headers: variables.default({}) }),
]);
export type McpServer = z.infer<typeof McpServer>;

export const AgentPreset = z.enum(['claude-code', 'codex']);
export type AgentPreset = z.infer<typeof AgentPreset>;

/** How an executor's work gets done. */
export const Runner = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('command'),
    command,
    /** Only in a policy that 0.1.0 stored. It is no longer run. */
    preset: AgentPreset.optional(),
    env: variables.default({}),
  }),
  /** A coding agent that speaks the Agent Client Protocol. */
  z.object({
    kind: z.literal('acp'),
    command,
    preset: AgentPreset.optional(),
    env: variables.default({}),
    /** Absent, each task works in an empty folder. */
    workspace: z.string().optional(),
    /** What the agent's commands may do with no approval, beyond changing their task's tree. */
    commands: z
      .object({
        writes: z.array(z.string()),
        hosts: z.array(z.string()),
        /** Whole command lines, which run outside the sandbox. */
        approved: z.array(z.string()),
      })
      .default({ writes: [], hosts: [], approved: [] }),
  }),
  z.object({
    kind: z.literal('agent'),
    instructions: z.string(),
    mcp: z.record(z.string(), McpServer),
    maxSteps: z.int().positive(),
  }),
  z.object({ kind: z.literal('a2a'), url: z.string(), token: z.string().optional() }),
  /** A key of `people`. */
  z.object({ kind: z.literal('human'), person: z.string() }),
  /** Another employee, and which of its executors if it has several. */
  z.object({ kind: z.literal('employee'), employee: z.string(), executor: z.string().optional() }),
]);
export type Runner = z.infer<typeof Runner>;

/** People and other employees are asked by the coordinator. The other kinds need a worker. */
export function needsWorker(
  runner: Runner,
): runner is Exclude<Runner, { kind: 'human' | 'employee' }> {
  return runner.kind !== 'human' && runner.kind !== 'employee';
}

/** Who checks a result against the definition of done. */
export const Verification = z.union([z.literal('model'), z.object({ command })]);
export type Verification = z.infer<typeof Verification>;
