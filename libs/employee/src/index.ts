// Its events and state are part of the types that this library exports.
import '@onduty/skills';
import './actions/index.js';
import './lookups/listed-tools.js';
import './lookups/read-link.js';
import './lookups/story.js';
export {
  ActionSchema,
  ApprovableSchema,
  intentionOf,
  toolNameOf,
  unwrapped,
  wordsOf,
} from './action-table.js';
export { cardOf } from './approvals.js';
export { concernOf, peopleKnownTo } from './concern.js';
export { coordinatorProcessor } from './coordinator/processor.js';
export { expire, FOLD_VERSION } from './fold.js';
export { newsOf, type OutsideEvent } from './inbound/event-rules.js';
export { inboundEvent } from './inbound/platform-events.js';
export { receivedEvent, type Arrival } from './inbound/received.js';
export { maskConfig, maskPolicy } from './lifecycle/mask-config.js';
export { CATALOGUE, parseEvent } from './log/catalogue.js';
export {
  decodeCommit,
  encodeCommit,
  encodeEvents,
  MAX_COMMIT_BYTES,
  NewerFormatError,
  type Commit,
  type Encoded,
} from './log/commit.js';
export { callsRepeatedIn, PromptIndex, wholePrompt, type StoredPrompt } from './log/prompts.js';
export { emptyShard, foldCommit, headOf, mayChange, type ShardState } from './log/shard.js';
export { messageReadIn } from './lookups/read-attachment.js';
export { TOOLS } from './model/proposal.js';
export { think, type ModelTurn, type Question } from './model/think.js';
export { DIFFERENCE_CAUSES, fileDifferences } from './policy/file.js';
export { turnsOnPolicy } from './policy/recent-decisions.js';
export { testPolicy } from './policy/trial.js';
export { ACTION_PORTS } from './ports.js';
export { explain, REFUSALS, wordRefusal } from './refusal-table.js';
export {
  beginRehearsal,
  Rehearsal,
  rehearsalOf,
  REHEARSE_SUBJECT,
  withWaiting,
  type Rehearsed,
} from './rehearsal.js';
export { isAnsweringLocally, messagesBeingAnswered } from './turns/being-answered.js';
export { loopProcessor } from './turns/processor.js';
export { requestUnder, type KeyedRequest } from './turns/keyed-requests.js';
