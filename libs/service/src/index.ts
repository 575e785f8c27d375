export { createApp, listenOn } from './app.js';
export { composeServices, launch, type Launched, type Service } from './launch.js';
export { createLogger } from './logger.js';
export { openPlatform, PLATFORM, type Platform } from './platform.js';
export { Problem, ProblemDocument } from './problem.js';
export { ReplicaModule } from './replica.module.js';
export { requestTransport } from './requests.js';
export { lifetime, runProcess, runService } from './run.js';
export { ShardWork } from './shard-work.js';
