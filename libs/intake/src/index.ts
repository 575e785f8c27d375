export { limitedTo, maySee, newPersonalToken, type Caller } from './caller.js';
export { IncomingMessage, receivedEvent, traceIdFrom } from './incoming-message.js';
export { Intake } from './intake.js';
export { IntakeModule } from './intake.module.js';
export { knownSecrets, maskPolicy, storable, type SecretsOf } from './masking.js';
export { RateLimit } from './rate-limit.js';
export { checkRunning, logUnavailable, Roster } from './roster.js';
export { configSubmitter, type SubmitConfig } from './submit-config.js';
export { Calling, ForOverseers, OnlyReads, TokenGuard } from './token.guard.js';
