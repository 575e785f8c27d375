import type { ActionOf } from '@onduty/events';
import { destinationOf, isSameConversation, nameOf } from '@onduty/policy';
import { tell, type Consequence, type Scene } from '../scene.js';

/** Words for the conversation of the turn join its one answer. Others are a message of their own. */
export function sendMessage(scene: Scene, { content, to }: ActionOf<'SEND_MESSAGE'>): Consequence {
  const { state, party } = scene;
  const destination = to === undefined ? party : destinationOf(state, to, party.recipient);
  if (!destination) throw new Error('a message was allowed to nowhere');
  if (isSameConversation(destination.address, party.address))
    return { facts: [], lines: [content] };

  const pace = scene.actor === undefined ? 'initiative' : 'awaited';
  const sent = tell(scene, destination, { kind: 'notice', pace }, () => content);
  const name = typeof to === 'string' ? nameOf(state.config, to) : destination.address.conversation;
  return { facts: [sent], lines: scene.actor === undefined ? [] : [scene.words.sending(name)] };
}
