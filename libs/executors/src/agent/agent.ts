import { isDeepStrictEqual } from 'node:util';
import { ErrorCode, McpError } from '@modelcontextprotocol/sdk/types.js';
import { type Runner, ToolCall } from '@onduty/events';
import type { Message } from '@onduty/models';
import { clip } from '@onduty/speech';
import { z } from 'zod';
import type { Attempt } from '../attempt.js';
import { notesOf, notesSince, readCheckpoint } from '../checkpoint.js';
import { askModel } from '../model.js';
import { problemsIn, Report, resultOf } from '../report.js';
import { failed, type Result } from '../result.js';
import { messageOf, parseJson } from '../text.js';
import { acceptable, fullName, type GrantedTool, grantedTools } from './grants.js';
import { FINISH, PLAN, promptOf } from './prompt.js';
import { checkpointOf, Saved } from './saved.js';
import { type ServedTool, Servers } from './servers.js';

type AgentRunner = Extract<Runner, { kind: 'agent' }>;

const Arguments = z.record(z.string(), z.unknown());
const MAX_TEXT = 20_000;
const NO_ANSWER: number[] = [ErrorCode.ConnectionClosed, ErrorCode.RequestTimeout];

export async function runAgent(
  runner: AgentRunner,
  attempt: Attempt,
  directory: string,
): Promise<Result> {
  const servers = new Servers(attempt, directory);
  try {
    const served: ServedTool[] = [];
    for (const [name, server] of Object.entries(runner.mcp)) {
      served.push(...(await servers.toolsOf(name, server)));
    }
    const tools = grantedTools(served, attempt.assignment, [FINISH.name, PLAN.name]);
    return await new Agent(runner, attempt, tools).work();
  } finally {
    await servers.close();
  }
}

/** Each of its moves returns a result if the attempt ends there. */
class Agent {
  private readonly history: Message[] = [];

  constructor(
    private readonly runner: AgentRunner,
    private readonly attempt: Attempt,
    private readonly tools: GrantedTool[],
  ) {}

  async work(): Promise<Result> {
    const { maxSteps } = this.runner;
    const saved = readCheckpoint(Saved, this.attempt);
    let result = saved && (await this.resume(saved));
    for (let step = 0; step < maxSteps && !result; step += 1) result = await this.step();
    return result ?? failed(`Stopped at its limit of ${maxSteps} steps.`);
  }

  private async resume({ history, notes, pending }: Saved): Promise<Result | undefined> {
    this.history.push(...history);
    this.attempt.nudges.unshift(...notesSince(notes, this.attempt));
    if (pending === undefined) return undefined;

    const { call, target } = pending;
    const tool = this.tools.find((tool) => fullName(tool) === target);
    if (tool === undefined) return failed(`The tool ${target} is no longer available.`);
    const use = { tool: tool.name, arguments: call.arguments };
    if (isDeepStrictEqual(call, this.attempt.assignment.approvedCall)) return this.call(tool, use);
    this.observe(use, 'This call was not approved, and was not made.');
    return undefined;
  }

  private async step(): Promise<Result | undefined> {
    const { attempt, runner, tools, history } = this;
    for (const nudge of attempt.nudges.splice(0)) this.say('user', nudge);
    const prompt = promptOf(attempt, runner.instructions, tools, history);
    const { answer, raw, uses } = await askModel(attempt, prompt);
    if (uses.length === 0) return this.finish(answer, raw);

    for (const use of uses) {
      const result = await this.use(use);
      if (result) return result;
    }
    return undefined;
  }

  private finish(answer: unknown, raw: string): Result | undefined {
    this.say('assistant', raw);
    const { data: report, error } = Report.safeParse(answer);
    if (error) {
      const problem = answer === undefined ? '' : ` That report does not fit: ${problemsIn(error)}`;
      this.say('user', `Call a tool, or "${FINISH.name}" with your report.${problem}`);
      return undefined;
    }
    const checkpoint = report.status === 'blocked' ? this.checkpoint() : undefined;
    return { ...resultOf(report), checkpoint };
  }

  private async use(use: ToolCall): Promise<Result | undefined> {
    this.attempt.signal.throwIfAborted();
    const tool = this.tools.find(({ name }) => name === use.tool);
    if (use.tool === PLAN.name) {
      this.attempt.report(`${use.tool} ${use.arguments}`);
      this.observe(use, 'Noted.');
    } else if (tool === undefined) {
      this.observe(use, 'Error: there is no such tool.');
    } else if (!Arguments.safeParse(parseJson(use.arguments)).success) {
      this.observe(use, 'Error: the arguments must be one JSON object.');
    } else {
      return tool.needsApproval ? this.suspend(tool, use) : this.call(tool, use);
    }
    return undefined;
  }

  /** What the approver sees is what will be called, so it cannot be cut or masked. */
  private suspend(tool: GrantedTool, use: ToolCall): Result | undefined {
    const call = { tool: tool.action, arguments: use.arguments };
    if (!ToolCall.safeParse(call).success || this.attempt.mask(use.arguments) !== use.arguments) {
      this.observe(use, 'Error: arguments that need approval must be short, and hold no secret.');
      return undefined;
    }
    return {
      status: 'suspended',
      summary: `Waiting for approval to call ${tool.action}.`,
      call,
      checkpoint: this.checkpoint({ call, target: fullName(tool) }),
    };
  }

  private async call(tool: GrantedTool, use: ToolCall): Promise<Result | undefined> {
    this.attempt.report(`${tool.action} ${use.arguments}`);
    try {
      this.observe(use, await tool.call(Arguments.parse(parseJson(use.arguments))));
    } catch (error) {
      this.attempt.signal.throwIfAborted();
      const wasAnswered = error instanceof McpError && !NO_ANSWER.includes(error.code);
      if (tool.writes && !wasAnswered) {
        const summary = `${tool.action} was called, but gave no answer: ${messageOf(error)}`;
        return { status: 'unknown', summary };
      }
      this.observe(use, `Error: ${messageOf(error)}`);
    }
    return undefined;
  }

  private observe(use: ToolCall, output: string): void {
    const call = { tool: acceptable(use.tool), arguments: this.shown(use.arguments) };
    this.history.push({ role: 'tool', call, text: this.shown(output) });
  }

  private say(role: 'user' | 'assistant', text: string): void {
    this.history.push({ role, text: this.shown(text) });
  }

  private shown(text: string): string {
    return clip(this.attempt.mask(text), MAX_TEXT);
  }

  private checkpoint(pending?: Saved['pending']): string {
    for (const nudge of this.attempt.nudges.splice(0)) this.say('user', nudge);
    return checkpointOf({ history: this.history, notes: notesOf(this.attempt), pending });
  }
}
