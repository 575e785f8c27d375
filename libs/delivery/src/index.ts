export { DELIVERY_ACTIONS, DELIVERY_REFUSALS } from './actions/index.js';
export { grantToWrite, ruleOnDestination } from './actions/send-message.js';
export {
  SEND_TIMEOUT_MS,
  type Button,
  type Channel,
  type DeliveredFile,
  type Delivery,
  type Edit,
  type FindResult,
  type SendResult,
  type Traits,
} from './channel.js';
export { reportGivenUp } from './dead-letters.js';
export { DELIVERY_EVENTS } from './events.js';
export { expireOutbox, foldOutbox } from './fold/index.js';
export { hasten } from './fold/lanes.js';
export { outdateAll, outdateGivenUp, subjectOfMessage } from './fold/outdated.js';
export { notePresence } from './fold/presence.js';
export { foldSend, isSendFact } from './fold/sends.js';
export { offerOf, type Held } from './offers.js';
export { outcomeOf, type SendAttempt } from './outbox/attempts.js';
export { deliveryFor } from './outbox/delivery.js';
export { sendWithFile } from './outbox/file.js';
export { outboxProcessor } from './outbox/processor.js';
export { holdFor, isWithin } from './pacing.js';
export type { Grounds } from './ports.js';
export { isAnswer, saying } from './say.js';
export {
  carrierOf,
  emptyOutbox,
  mayHaveArrivedIn,
  mayHaveBeenSeen,
  partsOf,
  type Outgoing,
  type Receipt,
  type SendEnd,
} from './state.js';
export { undelivered, waitingMessage, withdraw, withdrawOutdated } from './withdraw.js';
