import type { Limit } from '@onduty/events';
import { dateOf, isSameConversation, managerParty } from '@onduty/policy';
import { dayOf } from '@onduty/state';
import { AWAITED_NOTICE, tell, type Consequence, type Scene } from '../scene.js';

/** The manager hears of each limit once a day: in the answer, if they are being `answered`. */
export function announceLimit(
  scene: Scene,
  limit: Limit | undefined,
  answered = false,
): Consequence {
  const { state, emit, moment, party, words, announced } = scene;
  if (!limit || announced.has(limit)) return { facts: [], lines: [] };
  const day = dateOf(state, moment.now);
  if (dayOf(state.thinking, day).announced.includes(limit)) return { facts: [], lines: [] };

  announced.add(limit);
  const reached = emit('limit.reached', { limit, day });
  const manager = managerParty(state);
  if (answered && isSameConversation(party.address, manager.address)) {
    return { facts: [reached], lines: [words.governance.limit[limit]] };
  }
  return {
    facts: [reached, tell(scene, manager, AWAITED_NOTICE, (say) => say.governance.limit[limit])],
    lines: [],
  };
}
