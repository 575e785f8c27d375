import { fits } from '@onduty/budgets';
import {
  addSpend,
  following,
  LookupFailed,
  LOOKUPS_PER_TURN,
  NO_SPEND,
  RESULT_CHARACTERS,
  toJson,
  worstCase,
  type Call,
  type Emit,
  type Employee,
  type EventData,
  type EventOf,
  type LogEvent,
  type LookupDefinition,
  type Message,
  type ModelConfig,
  type Prompt,
  type Read,
  type Tick,
  type ToolResult,
  type Use,
} from '@onduty/kernel';
import { clip } from '@onduty/text';
import { lookupsFor } from '../lookup-table.js';
import type { Trigger } from '../turns/trigger.js';
import { conclude } from './conclude.js';
import { consider, losesRequests, type Considered } from './consider.js';
import { lookUp, toolOf } from './lookups.js';
import type { Result } from './sources.js';

const RECORDED_OUTPUT_CHARACTERS = 32_000;
const ECHOED_OUTPUT_CHARACTERS = 2000;
const ARGUMENTS_CHARACTERS = 4000;
const NO_MORE =
  'You can look up nothing more. Call "decide" now, and say so if you have read only a part.';
const TOO_LONG = "The result is too long for what is left of this turn's budget.";

/** The loop's one effect: ask a model, within what `started` has reserved. */
export interface ModelTurn {
  started: EventOf<'turn.started'>;
  trigger: Trigger;
  model: ModelConfig;
  prompt: Prompt;
}

/** A prompt is answered with the calls that were made, and a read with its result. */
export type Question = { prompt: Prompt } | { read: Read };

type Thinking<Result> = Generator<Question, Result, unknown>;

/** A model's turn, with the I/O left to whoever drives it. Returns the events that end the turn. */
export function think(
  state: Employee,
  modelTurn: ModelTurn,
  currentTick: () => Tick,
  secrets: readonly string[] = [],
): Thinking<LogEvent[]> {
  return new TurnLoop(state, modelTurn, currentTick, secrets).run();
}

/** Some look-ups, one decision, and a second try if that cannot be used. */
class TurnLoop {
  private readonly offered: LookupDefinition[];
  private readonly messages: Message[];
  private readonly found: Result[] = [];
  private readonly record: LogEvent[] = [];
  /** What the model is shown that no call has recorded yet. */
  private unrecorded: EventData<'model.called'>['prompt'];
  private lookupsLeft = LOOKUPS_PER_TURN;
  private spent = NO_SPEND;

  constructor(
    private readonly state: Employee,
    private readonly modelTurn: ModelTurn,
    private readonly currentTick: () => Tick,
    private readonly secrets: readonly string[],
  ) {
    const { system, messages } = modelTurn.prompt;
    this.offered = lookupsFor(state);
    this.messages = [...messages];
    this.unrecorded = [
      { role: 'system', text: system },
      ...messages.map(({ text }) => ({ role: 'user' as const, text })),
    ];
  }

  *run(): Thinking<LogEvent[]> {
    let calls = yield* this.ask(this.withLookups() ?? this.promptWith());
    for (let uses = this.usesIn(calls); uses.length > 0; uses = this.usesIn(calls)) {
      this.recordCalls(calls);
      for (const use of uses) yield* this.use(use);
      calls = yield* this.ask(this.withLookups() ?? this.toDecide());
    }
    const considered = yield* this.mended(this.considered(calls), calls);

    const { started } = this.modelTurn;
    const ended = this.emit('turn.ended', { turnId: started.id, spent: this.spent });
    const decisions = conclude(this.trigger, considered, started, this.currentTick());
    return [...this.record, ended, ...decisions];
  }

  private get emit(): Emit {
    return following(this.modelTurn.started, this.currentTick());
  }

  private get trigger(): Trigger {
    const { trigger } = this.modelTurn;
    if (!this.found.some(({ isOutsideText }) => isOutsideText)) return trigger;
    return { ...trigger, turn: { ...trigger.turn, outsideText: true } };
  }

  private promptWith(...more: Message[]): Prompt {
    return { ...this.modelTurn.prompt, messages: [...this.messages, ...more] };
  }

  private canAfford(...prompts: Prompt[]): boolean {
    const { model, started } = this.modelTurn;
    const costs = prompts.map((prompt) => worstCase(model, prompt));
    return fits(costs.reduce(addSpend, this.spent), started.data.reserved);
  }

  /** Look-ups are offered only while a call to decide can still be paid for after this one. */
  private withLookups(): Prompt | undefined {
    if (this.lookupsLeft === 0 || this.offered.length === 0) return undefined;
    const prompt = { ...this.promptWith(), aids: this.offered.map(toolOf) };
    return this.canAfford(prompt, prompt) ? prompt : undefined;
  }

  /** In the last result, since some servers take no user's message straight after one. */
  private toDecide(): Prompt {
    const messages = this.messages.map((message, index, { length }) =>
      index === length - 1 ? { ...message, text: `${message.text}\n${NO_MORE}` } : message,
    );
    const prompt = { ...this.modelTurn.prompt, messages };
    return this.canAfford(prompt) ? prompt : this.promptWith();
  }

  private *ask(prompt: Prompt): Thinking<Call[]> {
    if (!this.canAfford(prompt)) return [];
    const calls = (yield { prompt }) as Call[];
    this.spent = calls.map(({ spent }) => spent).reduce(addSpend, this.spent);
    return prompt.aids ? calls : calls.map((call) => ({ ...call, uses: undefined }));
  }

  private usesIn(calls: Call[]): Use[] {
    return calls.at(-1)?.uses?.slice(0, this.lookupsLeft) ?? [];
  }

  private recordCalls(calls: Call[], problem?: string): void {
    for (const { model, spent, reply } of calls) {
      const outcome =
        reply.kind === 'failure'
          ? { problem: reply.reason }
          : { problem, output: clip(reply.raw, RECORDED_OUTPUT_CHARACTERS) };
      this.record.push(
        this.emit('model.called', { model, prompt: this.unrecorded, spent, ...outcome }),
      );
      this.unrecorded = [];
    }
  }

  private *use(use: Use): Thinking<void> {
    const call = { tool: clip(use.tool, 64), arguments: clip(use.arguments, ARGUMENTS_CHARACTERS) };
    const resultOf = (data: unknown): ToolResult => {
      const text = clip(toJson(data, this.secrets), RESULT_CHARACTERS);
      return { role: 'tool', call, echo: use.echo, text };
    };
    this.lookupsLeft -= 1;

    try {
      const { state, trigger, found: earlier } = this;
      const context = { state, trigger, tick: this.currentTick(), found: earlier };
      const found = yield* lookUp(context, this.offered, use);
      const result = { ...resultOf(found.data), images: found.images };
      if (!this.canAfford(this.promptWith(result))) throw new LookupFailed(TOO_LONG);
      this.found.push({ ...found, arguments: use.arguments });
      this.show(result, { outsideText: found.isOutsideText || undefined });
    } catch (error) {
      if (!(error instanceof LookupFailed)) throw error;
      this.show(resultOf({ error: error.message }), { failed: true });
    }
  }

  private show(result: ToolResult, flags: { failed?: true; outsideText?: true }): void {
    this.messages.push(result);
    this.record.push(
      this.emit('lookup.finished', { ...result.call, result: result.text, ...flags }),
    );
  }

  private considered(calls: Call[]): Considered {
    const { state, trigger, modelTurn } = this;
    const reply = calls.at(-1)?.reply ?? { kind: 'failure', reason: 'no call was made' };
    const { system } = modelTurn.prompt;
    const context = { state, trigger, system, found: this.found, tick: this.currentTick() };
    const considered = consider(context, reply, modelTurn.started);
    this.recordCalls(calls, considered.kind === 'usable' ? undefined : considered.problem);
    return considered;
  }

  /** An answer that cannot be used goes back once, with the reason. */
  private *mended(first: Considered, calls: Call[]): Thinking<Considered> {
    if (first.kind !== 'malformed' && first.kind !== 'refused') return first;
    const reply = calls.at(-1)?.reply;
    const said = reply && 'raw' in reply ? clip(reply.raw, ECHOED_OUTPUT_CHARACTERS) : '';
    const text = `That could not be used, and nothing was done. ${first.problem}\nDecide again, and repeat the actions that were not at fault.`;
    const again = this.promptWith(
      { role: 'assistant', text: said || '(nothing)' },
      { role: 'user', text },
    );
    if (!this.canAfford(again)) return first;

    this.unrecorded = [{ role: 'user', text }];
    const second = this.considered(yield* this.ask(again));
    const { kind, turn } = this.trigger;
    const isAsked = kind === 'message' && !turn.overheard;
    return isAsked && first.kind === 'refused' && losesRequests(first, second) ? first : second;
  }
}
