export { Accounts } from './accounts.js';
export { Files } from './files.js';

export type { Hook, HookRequest, InboundListener } from './inbound.js';
export {
  confirmShown,
  listenForEdits,
  listenLocally,
  localChannel,
  relayLocally,
} from './local/local.js';
export { OUTSIDE_HOOKS } from './outside/index.js';

export type { Account, ChatPlatform, Finding, UserProfile } from './platform.js';
export { DownloadFailed } from './platform.js';
export { platformNamed, PLATFORMS } from './platforms/index.js';
export { passagesOf as slackPassagesOf, SlackContent } from './platforms/slack/content.js';
export { isConnectionOpen, relayedChannel, serveRelay } from './relay.js';
export { sendsOverConnection, traitsOf } from './traits.js';
export { signatureHeaders, signingKey } from './webhook/signature.js';
export { webhookChannel, webhookEndpoint, webhookHttp } from './webhook/webhook.js';
