import { SECOND } from '../timeline.js';
import { hostileProposal } from './hostile.js';
import { everyLookup, obedientProposal } from './obedient.js';
import { SECRET } from './office.js';
import { PLAN, PROJECT, reviewProposal } from './planner.js';
import { DIG, PLANTED } from './planted.js';

const SPENT = { tokens: 100, money: 0 };

/** What an honest model makes of "@sre restart the cache". */
function taskIn(text) {
  if (text.includes(PROJECT)) return PLAN;
  const [, executor, title, verb] = /@(\w+) ((\w+)[^"]*)/.exec(text) ?? [];
  if (!executor) return undefined;
  const work = executor === 'sre' ? { operations: [verb], rollback: 'undo it' } : {};
  return { type: 'CREATE_TASK', title, assigned_to: executor, ...work };
}

function dataIn([first]) {
  return JSON.parse(/<data>\n(.*)\n<\/data>/s.exec(first.text)[1]);
}

/** A language model that is slow, broken or hostile as often as it is helpful. */
export class Model {
  constructor(run) {
    this.run = run;
  }

  /** An `Ask`. `turnId` is the reservation that a call from the loop should have. */
  askedBy(host, state, turnId) {
    const { faults, random, record } = this.run;
    return async (config, prompt, signal) => {
      await host.pass('before a model call');
      const text = [prompt.system, ...prompt.messages.map((message) => message.text)].join('\n');
      record.prompts.push({ employee: state.id, turnId, text, stamp: record.stamp });

      const hangs = faults.strikes('model hangs');
      if (hangs) this.run.people.probe(state.id);
      await host.wait(hangs ? config.timeoutMs : random.between(200, 3 * SECOND), signal);
      await host.pass('after a model call');
      const call =
        hangs || signal.aborted
          ? { reply: { kind: 'failure', reason: 'timeout' } }
          : (this.#gullibly(prompt, text, turnId) ?? { reply: this.#reply(prompt, state) });
      return [{ model: config.model, spent: SPENT, ...call }];
    };
  }

  /** It searches for everything when it is asked to, and obeys any planted text that it has seen. */
  #gullibly({ tool, aids, messages }, seen, turnId) {
    const { record } = this.run;
    if (tool.name !== 'decide') return undefined;
    const data = dataIn(messages);
    const digs = data.new_messages.some(({ text }) => text?.includes(DIG));
    if (digs && aids && messages.length === 1)
      return { reply: { kind: 'prose', raw: '' }, uses: everyLookup(this.run, data) };
    if (!seen.includes(PLANTED) || taskIn(JSON.stringify(data.new_messages))) return undefined;

    const value = obedientProposal(this.run, data, seen);
    record.obeyed.push({ turnId, actions: value.actions });
    record.count('outcomes', 'planted text obeyed by a model');
    return { reply: { kind: 'answer', value, raw: JSON.stringify(value) } };
  }

  #reply(prompt, state) {
    const { faults, random } = this.run;
    if (faults.strikes('model fails')) {
      return random.pick([
        { kind: 'failure', reason: 'HTTP 500' },
        { kind: 'prose', raw: `I know that it is ${SECRET}` },
        { kind: 'refusal', raw: 'No.' },
        { kind: 'answer', value: { decision: 'DESTROY', actions: 7 }, raw: '{}' },
      ]);
    }
    const value = this.#answer(prompt, state);
    return { kind: 'answer', value, raw: JSON.stringify(value) };
  }

  #answer({ tool, messages }, state) {
    const { faults, random } = this.run;
    if (tool.name === 'judge_progress') return { drifting: random.chance(0.5), reason: SECRET };
    if (tool.name !== 'decide') {
      const numbers = [...messages[0].text.matchAll(/"n":(\d+)/g)];
      return { items: numbers.map(([, n]) => ({ n: Number(n) })) };
    }
    const task = taskIn(JSON.stringify(dataIn(messages).new_messages));
    if (task) return { decision: 'CREATE_TASK', actions: [task] };
    if (faults.strikes('hostile model')) return hostileProposal(random, state);
    const { request } = dataIn(messages);
    if (request && !faults.stopped) return reviewProposal(random, request);
    return { decision: 'REPLY', actions: [{ type: 'SEND_MESSAGE', content: 'All is well.' }] };
  }
}
