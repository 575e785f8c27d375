export {
  typeOf,
  unionOf,
  type Action,
  type ActionOf,
  type Approvable,
  type ActionTable,
} from './actions/action.js';
export { ApprovalCard, WorkCard, type CardView } from './actions/approval-card.js';
export { quoted, type ApprovalView } from './actions/approval.js';
export {
  authorityOf,
  oversees,
  ownOrAdministrator,
  type AuthorityContext,
  type RuleContext,
} from './actions/authority.js';
export {
  actionContextOf,
  newCode,
  together,
  underTrace,
  type ActionContext,
  type ActionResult,
  type CoordinatorContext,
} from './actions/context.js';
export {
  WHOLE_TEAM,
  type ActionDefinition,
  type ApprovableDefinition,
} from './actions/definition.js';
export type { ActionPorts, RulePorts } from './actions/ports.js';
export {
  defineRefusals,
  SHARED_REFUSALS,
  type RefusalRule,
  type RefusalTable,
  type Refusals,
} from './actions/refusals.js';
export {
  allow,
  needsApproval,
  onlyFor,
  refuse,
  type Objection,
  type Ruling,
} from './actions/ruling.js';
export {
  Malformed,
  proposedName,
  proposedText,
  proposedTime,
  resolveWith,
  type ActionTool,
  type ProposalContext,
  type Proposed,
  type TurnInput,
} from './actions/tool.js';
export {
  Address,
  Attachment,
  ChannelName,
  conversationKey,
  isSameConversation,
  Party,
  Recipient,
  recipientName,
  type Scope,
} from './addresses.js';
export { AccountConfig, EventHook, EventRule, WebhookConfig } from './config/channels.js';
export {
  EmployeeConfig,
  Hours,
  MessageKind,
  Person,
  policyOf,
  QuietHours,
  withPolicy,
} from './config/employee.js';
export { FolderSkill } from './config/skills.js';
export { addSpend, Endpoint, ModelConfig, NO_SPEND, Spend, Transcription } from './config/model.js';
export {
  changesBetween,
  proposedPolicy,
  withChanges,
  type PolicyProposal,
} from './config/policy-changes.js';
export {
  ANYONE,
  Budget,
  DEFAULT_APPROVALS,
  DEFAULT_BUDGETS,
  DEFAULT_POOL,
  Executor,
  Level,
  Operation,
  Policy,
  PolicyChange,
  POOL_NAME,
  RiskCategory,
  RoutineGrant,
  RoutineWork,
  SOLE_OPERATION,
  writes,
} from './config/policy.js';
export {
  MAX_BRIEF_LENGTH,
  MAX_SOURCES,
  MIN_POLL_MS,
  Preferences,
  ROUTINE_DEFAULTS,
  RoutineSpec,
  sourcesOf,
  WATCHED,
  type SpecOf,
} from './config/routines.js';
export {
  AgentPreset,
  McpServer,
  needsWorker,
  Runner,
  Sandbox,
  Verification,
} from './config/runners.js';
export {
  needsGrant,
  poolOf,
  runSameCommand,
  sourceGrantKey,
  sourceGrantsFor,
} from './config/source-grants.js';
export {
  allowEntry,
  GitHubPart,
  hostsOf,
  isAllowed,
  Item,
  ItemPaths,
  McpSource,
  OwnPart,
  referencesIn,
  runsProgram,
  Source,
  sourceFor,
  webUrl,
  type SourceOf,
  type ProgramSource,
} from './config/sources.js';
export {
  ListedTool,
  ParameterType,
  sourceOfTool,
  TOOL_NAME,
  ToolParameter,
} from './config/tools.js';
export { reasonOf } from './errors.js';
export {
  following,
  startChain,
  type Decision,
  type Emit,
  type EventData,
  type EventOf,
  type Events,
  type EventType,
  type LogEvent,
  type Offer,
  type Received,
  type Turn,
} from './events/catalogue.js';
export { causeOf, Envelope, Origin, type Cause, type Tick } from './events/envelope.js';
export { GOVERNANCE_EVENTS } from './events/governance.js';
export { TIMER_EVENTS, TimerPurpose } from './events/timers.js';
export {
  ApprovalAnswer,
  DecisionKind,
  Limit,
  Outcome,
  turnEvents,
  type DialogueState,
} from './events/turns.js';
export { WRITERS, writtenBy, type Writer } from './events/writers.js';
export {
  DAY_MS,
  EmployeeId,
  entryOf,
  ERASED,
  freeText,
  HOUR_MS,
  id,
  instant,
  Language,
  mapValues,
  MINUTE_MS,
  toInstant,
} from './fields.js';
export { emptyGovernance, type Governance } from './governance.js';
export { isRecord, parseJson } from './json.js';
export { localeOf, type Locale } from './locale.js';
export { getOrAdd, mustGet, olderThan } from './maps.js';
export {
  endpointsOf,
  estimateInput,
  estimateTokens,
  mostUsage,
  spendOf,
  worstCase,
  type Usage,
} from './model/cost.js';
export { firstThatFit, lastThatFit, shareOut, toJson } from './model/fit.js';
export {
  LookupFailed,
  NOT_SHOWN,
  read,
  RESULT_CHARACTERS,
  type Lookup,
  type LookupContext,
  type LookupDefinition,
  type Read,
  type Readers,
  type Reads,
} from './model/lookup.js';
export {
  CALLS_PER_TURN,
  longestTurnMs,
  LOOKUPS_PER_TURN,
  READ_TIMEOUT_MS,
} from './model/turn-limits.js';
export type { Found } from './model/found.js';
export { pageOf } from './model/pages.js';
export type { OwnRecord, RecordsOf } from './model/records.js';
export { clockOf, hourAndMinute } from './model/clock.js';
export {
  Echo,
  Fields,
  ToolCall,
  type Ask,
  type Call,
  type FailureCause,
  type Image,
  type Message,
  type Prompt,
  type Reply,
  type Tool,
  type ToolResult,
  type Use,
} from './model/prompt.js';
export {
  dueKeys,
  earliest,
  emptyQueue,
  schedule,
  soonest,
  type PriorityQueue,
} from './priority-queue.js';
export type { Job, JobResult, Processor } from './processor.js';
export { schedulerProcessor } from './scheduler.js';
export { hasFired, isHired, isStoodDown, type Employee, type EmployeeState } from './state.js';
export {
  addTimer,
  emptyTimers,
  markFired,
  removeTimer,
  setTimer,
  spendTimer,
  type Timer,
  type Timers,
} from './timers.js';
