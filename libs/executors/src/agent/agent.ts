import { isDeepStrictEqual } from 'node:util';
import { ErrorCode, McpError } from '@modelcontextprotocol/sdk/types.js';
import { Fields, parseJson, ToolCall, type Message, type Runner, type Use } from '@onduty/kernel';
import { clip } from '@onduty/text';
import type { Execution } from '../attempt.js';
import { notesOf, notesSince, readCheckpoint } from '../checkpoint.js';
import { askModel } from '../model.js';
import { describeIssues, FinalReport, fromReport } from '../report.js';
import { failed, type Result } from '../result.js';
import { messageOf } from '../text.js';
import { acceptable, fullName, grantedTools, type GrantedTool } from './grants.js';
import { FINISH, PLAN, promptOf } from './prompt.js';
import { checkpointOf, Saved } from './saved.js';
import { Servers, type ServedTool } from './servers.js';

type AgentRunner = Extract<Runner, { kind: 'agent' }>;

const MAX_TEXT = 20_000;
const NO_ANSWER: number[] = [ErrorCode.ConnectionClosed, ErrorCode.RequestTimeout];

export async function runAgent(
  runner: AgentRunner,
  attempt: Execution,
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
    private readonly attempt: Execution,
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

    const { call, target, echo } = pending;
    const tool = this.tools.find((tool) => fullName(tool) === target);
    if (tool === undefined) return failed(`The tool ${target} is no longer available.`);
    const use = { tool: tool.name, arguments: call.arguments, echo };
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
    const { data: report, error } = FinalReport.safeParse(answer);
    if (error) {
      const problem =
        answer === undefined ? '' : ` That report does not fit: ${describeIssues(error)}`;
      this.say('user', `Call a tool, or "${FINISH.name}" with your report.${problem}`);
      return undefined;
    }
    const checkpoint = report.status === 'blocked' ? this.checkpoint() : undefined;
    return { ...fromReport(report), checkpoint };
  }

  private async use(use: Use): Promise<Result | undefined> {
    this.attempt.signal.throwIfAborted();
    const tool = this.tools.find(({ name }) => name === use.tool);
    if (use.tool === PLAN.name) {
      this.attempt.report(`${use.tool} ${use.arguments}`);
      this.observe(use, 'Noted.');
    } else if (tool === undefined) {
      this.observe(use, 'Error: there is no such tool.');
    } else if (!parseJson(use.arguments.trim(), Fields)) {
      this.observe(use, 'Error: the arguments must be one JSON object.');
    } else {
      return tool.needsApproval ? this.suspend(tool, use) : this.call(tool, use);
    }
    return undefined;
  }

  /** What the approver sees is what will be called, so it cannot be cut or masked. */
  private suspend(tool: GrantedTool, use: Use): Result | undefined {
    const call = { tool: tool.action, arguments: use.arguments };
    if (!ToolCall.safeParse(call).success || this.attempt.mask(use.arguments) !== use.arguments) {
      this.observe(use, 'Error: arguments that need approval must be short, and hold no secret.');
      return undefined;
    }
    return {
      status: 'suspended',
      summary: `Waiting for approval to call ${tool.action}.`,
      call,
      checkpoint: this.checkpoint({ call, target: fullName(tool), echo: use.echo }),
    };
  }

  private async call(tool: GrantedTool, use: Use): Promise<Result | undefined> {
    this.attempt.report(`${tool.action} ${use.arguments}`);
    try {
      const { text, isError } = await tool.ask(Fields.parse(JSON.parse(use.arguments.trim())));
      this.observe(use, isError ? `Error: ${text}` : text);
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

  private observe(use: Use, output: string): void {
    const call = { tool: acceptable(use.tool), arguments: this.shown(use.arguments) };
    this.history.push({ role: 'tool', call, echo: use.echo, text: this.shown(output) });
  }

  private say(role: 'user' | 'assistant', text: string): void {
    this.history.push({ role, text: this.shown(text) });
  }

  private shown(text: string): string {
    return clip(this.attempt.mask(text), MAX_TEXT);
  }

  private checkpoint(pending?: Saved['pending']): string {
    for (const nudge of this.attempt.nudges.splice(0)) this.say('user', nudge);
    const saved = { history: this.history, notes: notesOf(this.attempt), pending };
    return checkpointOf(saved, this.attempt.mask);
  }
}
