export { lockDataDir, rememberedSecret } from './data-dir.js';
export { hasLostLog, unmarkLog } from './log-mark.js';
export { admitPool, startNats, workUrl } from './nats.js';
export { discardPostgres, startPostgres } from './postgres/start.js';
export type { Server, ServerOptions } from './server.js';
export { obtainBubblewrap } from './programs/bubblewrap.js';
export type { Executable } from './programs/obtain.js';
export { readProgramSettings } from './programs/settings.js';
