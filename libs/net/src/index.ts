export { deadline, untilAborted } from './deadline.js';
export { BODY_TOO_LARGE } from './exchange.js';
export { fetch } from './fetch.js';
export {
  Http,
  retryAfterMs,
  type HttpRequest,
  type HttpResponse,
  type NoResponse,
} from './http.js';
export { basicAuthorization, isLoopback, proxyAgentFor, proxyFor } from './proxy.js';
