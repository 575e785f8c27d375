export { SEND_TIMEOUT_MS, type Channel, type Delivery, type SendResult } from './channel.js';
export { listenLocally, localChannel } from './local/local.js';
export { webhookChannel, webhookEndpoint } from './webhook/webhook.js';
