import type { EventData } from '@onduty/kernel';
import { figureOf, listed, t } from '../../language.js';
import { actorOf } from '../addressee.js';
import { approvalStatusOf } from '../approvals/approvals.js';
import { tellLookup } from './lookups.js';
import type { Cast, Step, Telling } from './telling.js';

function listOf(intentions: string[] = []): string {
  return listed([...new Set(intentions)]) || t.why.turn.doNothing();
}

/** From an input to its verdict, and who allowed what. */
export function tellTurn(
  { type, data, origin, intentions }: Step,
  cast: Cast,
): Telling | undefined {
  const { name, nameOf } = cast;
  const actor = actorOf(origin, nameOf);

  switch (type) {
    case 'message.received':
      if (data.forwarded !== undefined)
        return {
          sentence: t.why.turn.forwarded({ actor }),
          quote: data.forwarded,
          tone: 'busy',
        };
      return { sentence: t.why.turn.wrote({ actor }), quote: data.text, tone: 'busy' };
    case 'event.received':
    case 'watch.found':
    case 'meeting.near':
      return {
        sentence: t.why.turn.news({ from: data.from }),
        quote: data.items.map(({ title }) => title).join('\n'),
        tone: 'busy',
      };
    case 'request.submitted': {
      const wish = listOf(intentions);
      return { sentence: t.why.turn.requested({ actor, wish }), tone: 'busy' };
    }
    case 'config.submitted':
      return { sentence: t.why.turn.applied({ name }) };
    case 'model.called':
      return tellCall(data, name);
    case 'lookup.finished':
      return tellLookup(data, name);
    case 'decision.made': {
      if (data.by === 'api') return undefined;
      const plan = listOf(intentions);
      const sentence = t.why.turn.decided({ name, plan });
      if (data.by === 'model') return { sentence, quote: data.reason };
      return { sentence, aside: t.why.turn.byRules() };
    }
    case 'input.set_aside':
      return {
        sentence: t.why.turn.setAside(),
        quote: data.reason,
        tone: 'bad',
      };
    case 'verdict.reached':
      return tellVerdict(data);
    case 'limit.reached':
      return {
        sentence: t.why.turn.limitReached(),
        aside: t.why.turn.limits[data.limit](),
        tone: 'warn',
      };
    case 'approval.requested': {
      const approvers = listed(data.approvers.map(nameOf), 'disjunction');
      return {
        sentence: t.why.turn.approvalRequested({ name, approvers }),
        aside: t.why.turn.code({ code: data.code }),
        tone: 'warn',
      };
    }
    case 'approval.settled': {
      const [tone, status] = approvalStatusOf(data.status);
      const sentence = data.by
        ? t.why.turn.settledBy({ status, by: nameOf(data.by) })
        : t.why.turn.settled({ status });
      return { sentence, quote: data.comment, tone };
    }
    case 'policy.changed':
      return {
        sentence: t.why.turn.policyChanged({ version: data.version }),
        tone: 'good',
      };
    default:
      return undefined;
  }
}

function tellCall(call: EventData<'model.called'>, name: string): Telling {
  const { model, prompt, output, problem, spent } = call;
  const saw = prompt.map(({ text }) => text).join('\n\n');
  return {
    sentence: problem
      ? t.why.turn.modelFailed({ name, model })
      : t.why.turn.modelCalled({ name, model }),
    quote: problem,
    aside: t.common.tokens({ count: spent.tokens, figure: figureOf(spent.tokens) }),
    tone: problem ? 'warn' : 'plain',
    exhibits: [
      { name: t.why.turn.prompt(), text: saw },
      ...(output ? [{ name: t.why.turn.output(), text: output }] : []),
    ],
  };
}

function tellVerdict(verdict: EventData<'verdict.reached'>): Telling {
  const { outcome, rule, policyVersion, refusals, error } = verdict;
  const aside = t.why.turn.rule({ rule, policyVersion });
  if (refusals && outcome !== 'refused') {
    return {
      sentence: t.why.turn.partlyRefused(),
      aside,
      tone: 'warn',
    };
  }
  switch (outcome) {
    case 'allowed':
      return { sentence: t.why.turn.allowed(), aside };
    case 'needs_approval':
      return {
        sentence: t.why.turn.needsApproval(),
        aside,
        tone: 'warn',
      };
    case 'refused':
      return {
        sentence: t.why.turn.refused(),
        quote: error,
        aside,
        tone: 'bad',
      };
  }
}
