import { addAbortListener, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  client,
  type ClientContext,
  type CreateElicitationRequest,
  type InitializeResponse,
  type NewSessionResponse,
  type PromptResponse,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
  type StopReason,
  type ToolCallUpdate,
} from '@agentclientprotocol/sdk';
import type { ToolCall } from '@onduty/kernel';
import { untilAborted } from '@onduty/net';
import { isConfining } from '@onduty/sandbox';
import { messageOf } from '../text.js';
import { callOf, isOurTool, pathsOf, shellLineOf } from './calls.js';
import { resume, withAgent } from './connection.js';
import { Meter } from './meter.js';
import { ruleOn, staysInTree } from './permissions.js';
import { PRESETS } from './presets.js';
import { agentProgram, needsWiderSandbox } from './program.js';
import { GO_ON, type Part } from './prompt.js';
import { questionOf } from './question.js';
import { answerRun } from './run-tool.js';
import type { Work } from './work.js';

export type Ending =
  | { kind: 'said'; text: string; reason: StopReason }
  | { kind: 'question'; text: string }
  | { kind: 'approval'; call: ToolCall }
  | { kind: 'stopped'; why: string }
  /** It must be started again in another sandbox: one widened for this call, or its usual one. */
  | { kind: 'restart'; widenedFor?: ToolCall };

const CANCEL_MS = 3000;
const MESSAGE_CHARACTERS = 200_000;
const CANCELLED = { outcome: { outcome: 'cancelled' } } as const;

/** One process of the agent, and one prompt. Whenever a person is needed, it is cancelled. */
export class Turn {
  /** It had a conversation, and could not take it up again. */
  hasLostSession = false;
  private interruption: Ending | undefined;
  private readonly stopping = new AbortController();
  private readonly meter: Meter;
  private readonly calls = new Map<string, ToolCallUpdate>();
  private readonly commands = new Set<Promise<unknown>>();
  /** What it has said since its last tool call. */
  private message = '';
  /** Before the prompt, an agent may replay its conversation. */
  private isPrompted = false;

  constructor(
    private readonly work: Work,
    private readonly widenedFor?: ToolCall,
  ) {
    this.meter = new Meter(work.attempt, work.folder.saved);
  }

  async take(parts: Part[]): Promise<Ending> {
    const { attempt, tools } = this.work;
    const { signal } = this.stopping;
    const listener = addAbortListener(attempt.signal, () => {
      this.interrupt({ kind: 'stopped', why: messageOf(attempt.signal.reason) });
    });
    tools.onRun = async (request, cancelled) => {
      signal.throwIfAborted();
      const answering = answerRun(this.work, request, AbortSignal.any([signal, cancelled]));
      this.commands.add(answering);
      attempt.report(request.command);
      const answer = await answering.finally(() => this.commands.delete(answering));
      if (typeof answer === 'string') return answer;
      this.interrupt({ kind: 'approval', call: answer });
      return 'It waits for an approval. Stop now: you will be told the outcome.';
    };
    const app = client({ name: 'onduty' })
      .onNotification('session/update', ({ params }) => this.hear(params.update))
      .onRequest('session/request_permission', ({ params }) => this.permit(params))
      .onRequest('elicitation/create', ({ params }) => this.elicit(params));

    try {
      const program = { ...agentProgram(this.work, this.widenedFor), signal };
      return await withAgent(program, app, async (agent, greeting) => {
        const sessionId = await untilAborted(this.open(agent, greeting), signal);
        return this.prompt(agent, sessionId, parts);
      });
    } catch (error) {
      if (this.interruption) return this.interruption;
      throw error;
    } finally {
      listener[Symbol.dispose]();
      tools.onRun = undefined;
      this.stopping.abort();
      await Promise.allSettled(this.commands);
    }
  }

  private async open(agent: ClientContext, greeting: InitializeResponse): Promise<string> {
    const { runner, folder, place, tools } = this.work;
    const { saved } = folder;
    const preset = runner.preset && PRESETS[runner.preset];
    const settings = { cwd: place.cwd, mcpServers: [tools.config], _meta: preset?.meta };

    let sessionId = await resume(agent, greeting, settings, saved.sessionId);
    if (sessionId === undefined) {
      sessionId = (await agent.request<NewSessionResponse>('session/new', settings)).sessionId;
      this.hasLostSession = saved.told.length > 0;
      Object.assign(saved, { sessionId, told: [], cost: 0 });
      await folder.save();
    }
    if (preset) await agent.request('session/set_mode', { sessionId, modeId: preset.mode });
    return sessionId;
  }

  private async prompt(agent: ClientContext, sessionId: string, parts: Part[]): Promise<Ending> {
    const { attempt, folder } = this.work;
    const { told } = folder.saved;
    const news = parts.filter(({ key }) => key === undefined || !told.includes(key));
    const keys = news.flatMap(({ key }) => key ?? []);
    const texts = [...news.map(({ text }) => text), ...(keys.length === 0 ? [GO_ON] : [])];

    const { signal } = this.stopping;
    const giveUp = async (): Promise<undefined> => {
      if (!signal.aborted) await once(signal, 'abort');
      await agent.notify('session/cancel', { sessionId });
      return sleep(CANCEL_MS, undefined, { ref: false });
    };
    this.isPrompted = true;
    const prompt = [{ type: 'text' as const, text: attempt.mask(texts.join('\n\n')) }];
    const answered = agent.request<PromptResponse>('session/prompt', { sessionId, prompt });
    const response = await Promise.race([answered, giveUp()]);
    this.meter.end(response);
    // An agent that is killed, or stopped at once, may not have kept the prompt, and gets it again.
    if (this.interruption?.kind !== 'stopped' || this.calls.size > 0) told.push(...keys);
    await folder.save();
    const reason = response?.stopReason ?? 'cancelled';
    return this.interruption ?? { kind: 'said', text: this.message.trim(), reason };
  }

  /** The first reason holds, and nothing more is allowed after it. */
  private interrupt(ending: Ending): void {
    this.interruption ??= ending;
    this.stopping.abort();
  }

  private hear(update: SessionUpdate): void {
    const { attempt } = this.work;
    if (!this.isPrompted) return;
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      if (this.message.length < MESSAGE_CHARACTERS) this.message += update.content.text;
    } else if (
      update.sessionUpdate === 'tool_call' ||
      update.sessionUpdate === 'tool_call_update'
    ) {
      const call = this.note(update);
      if (update.sessionUpdate === 'tool_call') this.message = '';
      if (update.title && !isOurTool(call)) attempt.report(update.title);
    } else if (update.sessionUpdate === 'plan') {
      attempt.report(update.entries.find(({ status }) => status === 'in_progress')?.content);
    } else if (update.sessionUpdate === 'usage_update') {
      this.meter.update(update);
      const why = attempt.overrun(attempt.spent);
      if (why !== undefined) this.interrupt({ kind: 'stopped', why });
    }
  }

  /** An update, and a request for permission too, has only what has changed. */
  private note(update: ToolCallUpdate): ToolCallUpdate {
    const changed = Object.entries(update).filter(
      ([, value]) => value !== null && value !== undefined,
    );
    const { toolCallId } = update;
    const call = { ...this.calls.get(toolCallId), ...Object.fromEntries(changed), toolCallId };
    this.calls.set(toolCallId, call);
    return call;
  }

  private async permit({
    toolCall,
    options,
  }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    // Never "always", which the agent would remember in place of asking.
    const choice = await this.choiceFor(this.note(toolCall));
    if (typeof choice === 'object') this.interrupt(choice);
    const chosen = options.find((option) => option.kind === choice);
    return chosen ? { outcome: { outcome: 'selected', optionId: chosen.optionId } } : CANCELLED;
  }

  private async choiceFor(
    request: ToolCallUpdate,
  ): Promise<'allow_once' | 'reject_once' | Ending | undefined> {
    const { work, widenedFor } = this;
    const staysIn = await staysInTree(work, request);
    if (this.stopping.signal.aborted) return undefined;
    const isShell = request.kind === 'execute';
    if (staysIn) {
      const restsOnSandbox = !isOurTool(request) && (isShell || pathsOf(request).length === 0);
      return widenedFor && restsOnSandbox ? { kind: 'restart' } : 'allow_once';
    }

    const call = callOf(request);
    const ruling = ruleOn(work, call, isShell ? shellLineOf(request) : undefined);
    if (ruling.kind === 'ask') return { kind: 'approval', call };
    if (ruling.kind === 'refused') return 'reject_once';
    const isHeldIn = isConfining(work.attempt.confinement) && widenedFor?.tool !== call.tool;
    if (isHeldIn && needsWiderSandbox(call)) return { kind: 'restart', widenedFor: call };
    if (ruling.by) await work.approvals.use(ruling.by);
    if (isShell) await work.commit();
    return 'allow_once';
  }

  private elicit(request: CreateElicitationRequest) {
    this.interrupt({ kind: 'question', text: questionOf(request) });
    return { action: 'cancel' as const };
  }
}
