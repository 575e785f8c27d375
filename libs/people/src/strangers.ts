import { messages } from './messages/index.js';
import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import {
  following,
  type Employee,
  type LogEvent,
  type Tick,
  type ActionContext,
} from '@onduty/kernel';
import { splitUser } from './identity.js';
import { attribution } from './names.js';
import { managerParty } from './parties.js';

/** Somebody who had only knocked got no answer, and their words were not kept. */
export function welcome(context: ActionContext, stranger: string): LogEvent[] {
  const { state, party } = context;
  if (!state.people.knocks.has(stranger)) return [];
  const { channel, userId } = splitUser(stranger);
  const address = { channel, conversation: userId, group: false };
  const recipient = {
    person: stranger,
    language: party.recipient.language,
    zone: state.config.timezone,
  };
  return [
    tell(context, { recipient, address }, AWAITED_NOTICE, ({ language }) =>
      messages[language].welcome(),
    ),
  ];
}

/** Anybody can knock, so the manager hears of it only as often as of the employee's own ideas. */
export function announceStranger(state: Employee, stranger: string, tick: Tick): LogEvent[] {
  const knock = state.people.knocks.get(stranger);
  if (!knock) throw new Error(`${stranger} has not knocked`);

  const emit = following(knock.cause, tick);
  const who = { person: stranger, name: knock.name };
  return [
    emit('stranger.announced', { stranger }),
    tell({ emit, tick }, managerParty(state), { kind: 'notice', pace: 'initiative' }, (locale) =>
      messages[locale.language].knocked({
        who: attribution(state.config, who, locale.language),
        stranger,
      }),
    ),
  ];
}
