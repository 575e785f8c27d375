export { Forwarding } from './forwarding.js';
export { Intake } from './intake.js';
export { IntakeModule } from './intake.module.js';

export { PlatformIntake } from './platform-intake.js';
export { checkRunning, LOG_TIMEOUT_MS, logUnavailable, Roster } from './roster.js';
export { configSubmitter, type SubmitConfig } from './submit-config.js';
export { Calling, ForAgents, ForOverseers, OnlyReads, TokenGuard } from './token.guard.js';
export { newPairing, newPass, newPersonalToken } from './tokens.js';
export { traceIdFrom } from './trace-id.js';
export { TakesFiles } from './upload-gate.js';
export { uploadsIn } from './uploads.js';
