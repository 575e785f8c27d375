export { lockDataDir, rememberedSecret } from './data-dir.js';
export { admitPool, startNats, workUrl } from './nats.js';
export { startPostgres } from './postgres/start.js';
export type { Server, ServerOptions } from './server.js';
