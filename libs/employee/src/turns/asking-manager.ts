import { offerOf, saying } from '@onduty/delivery';
import { hostsOf, sourcesOf, type Decision, type Employee } from '@onduty/kernel';
import { directParty, nameOf } from '@onduty/people';
import { messages } from '../messages/index.js';
import { isAnswered, judge } from '../validator.js';
import type { DecisionData } from './trigger.js';

/** A routine that only a change of the policy could allow is refused, with an offer to ask for that. */
export function offeringToAskManager(
  state: Employee,
  decision: Decision,
  now: number,
): DecisionData {
  const { data } = decision;
  const { turn, actions } = data;
  const { manager } = state.config;
  if (!turn || turn.offer || !isAnswered(decision) || turn.speaker.person === manager) return data;
  if (!actions.some(({ type }) => type === 'CREATE_ROUTINE') || !directParty(state, manager))
    return data;

  const say = messages[turn.speaker.language].pleaseAllow;
  const requests = judge(state, decision, now).refusals.flatMap(({ action: index, rule }) => {
    const action = actions[index];
    if (action?.type !== 'CREATE_ROUTINE') return [];
    const what = action.spec.title ?? action.routine;
    if (rule === 'needs-grant') return say.work({ what });
    const hosts = new Set(Object.values(sourcesOf(action.spec)).flatMap(hostsOf));
    return rule === 'host-not-allowed' ? say.hosts({ what, hosts: [...hosts].join(', ') }) : [];
  });
  if (requests.length === 0) return data;

  const words = requests.join('\n');
  const offer = offerOf(state, turn, [
    {
      action: { type: 'SEND_MESSAGE', to: manager, content: words, signed: true },
      details: [say.offer({ manager: nameOf(state.config, manager), words })],
      readers: [],
    },
  ]);
  return { ...data, actions: [...actions, saying(offer.question)], turn: { ...turn, offer } };
}
