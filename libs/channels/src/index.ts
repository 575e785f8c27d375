export { SEND_TIMEOUT_MS, type Channel, type Delivery, type SendResult } from './channel.js';
export { HttpPoster } from './http.js';
export { listenLocally, localChannel } from './local/local.js';
export { signatureHeaders, signingKey } from './webhook/signature.js';
export { webhookChannel, webhookEndpoint } from './webhook/webhook.js';
