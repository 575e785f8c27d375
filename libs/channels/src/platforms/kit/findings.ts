import type { Finding } from '../../platform.js';
import { QUOTA_USED_UP } from './replies.js';

export const ok = (what: string): Finding => ({ status: 'ok', what });
export const warning = (what: string, fix: string): Finding => ({ status: 'warning', what, fix });
export const problem = (what: string, fix: string): Finding => ({ status: 'problem', what, fix });

/** For a first call that failed. The credentials are not blamed for the network or a quota. */
export function refused(reason: string, credentials: string): Finding {
  if (reason.startsWith(QUOTA_USED_UP))
    return problem(`The call was refused (${reason})`, 'Raise the quota, or wait for next month.');
  const isNetwork =
    /^(E[A-Z_]+|[A-Z_]*CERT[A-Z_]*|no answer.*|.*timed out|Unexpected server response.*|the connection .*|the proxy .*|HTTP (407|5\d\d))$/.test(
      reason,
    );
  return isNetwork
    ? problem(
        `The platform is out of reach (${reason})`,
        'Check the network, HTTPS_PROXY and apiUrl.',
      )
    : problem(`The credentials were refused (${reason})`, `Check ${credentials}.`);
}
