export { IncomingMessage, receivedEvent, traceIdFrom } from './incoming-message.js';
export { Intake } from './intake.js';
export { IntakeModule } from './intake.module.js';
export { knownSecrets, maskPolicy, storable, type SecretsOf } from './masking.js';
export { logUnavailable, Roster } from './roster.js';
export { configSubmitter, type SubmitConfig } from './submit-config.js';
