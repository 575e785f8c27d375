export { IncomingMessage, receivedEvent, traceIdFrom } from './incoming-message.js';
export { Intake } from './intake.js';
export { IntakeModule } from './intake.module.js';
export { Roster } from './roster.js';
export { configSubmitter, type SubmitConfig } from './submit-config.js';
