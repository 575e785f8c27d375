export { createApp, listenOn } from './app.js';
export {
  awaitInfrastructure,
  openInfrastructure,
  type Infrastructure,
  type InfrastructureOptions,
} from './infrastructure.js';
export { Holders, TAKEOVER_MS } from './holders.js';
export { InfrastructureModule } from './infrastructure.module.js';
export { KnownSecrets } from './known-secrets.js';
export { composeServices, launch, type Launched, type Service } from './launch.js';
export { createLogger } from './logger.js';
export { Peers } from './peers.js';
export { Problem, ProblemDocument, shardUnavailable } from './problem.js';
export { Projections, ProjectionsModule } from './projections.module.js';
export { RateLimit } from './rate-limit.js';
export { ReplicaModule } from './replica.module.js';
export { requestTransport, workUrlIn } from './requests.js';
export { lifetime, runProcess, runService } from './run.js';
export { ShardRunner } from './shard-runner.js';
export { SnapshotUpgrades } from './snapshot-upgrades.js';
export * from './tokens.js';
export { Tunnel } from './tunnel.js';
export { bearerIn, isSameToken, WrongTokens } from './wrong-tokens.js';

export { WorkModule } from './work.module.js';
