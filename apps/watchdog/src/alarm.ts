import { setTimeout as sleep } from 'node:timers/promises';
import { signatureHeaders, signingKey } from '@onduty/channels';
import { SEND_TIMEOUT_MS } from '@onduty/delivery';
import { describeWait, INSTALLATION } from '@onduty/incidents';
import { toInstant } from '@onduty/kernel';
import { Http } from '@onduty/net';
import type { Logger } from 'pino';
import type { Counter } from 'prom-client';
import type { WatchdogSettings } from './settings.js';
import type { Alert } from './watchdog.js';

const FIRST_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 60_000;
/** About an hour's worth. */
const MAX_ATTEMPTS = 65;

/** The watchdog's own way out, which needs neither the outbox nor NATS. */
export class Alarm {
  private readonly http = new Http({ timeoutMs: SEND_TIMEOUT_MS });
  /** The last delivery for each incident, which its next alert must not overtake. */
  private readonly deliveries = new Map<string, Promise<void>>();
  private beating = false;

  constructor(
    private readonly settings: WatchdogSettings,
    private readonly logger: Logger,
    private readonly outcomes: Counter<'outcome'>,
    private readonly ownUrl: () => string,
  ) {}

  raise(alert: Alert): void {
    const body = this.bodyOf(alert);
    const { text, ...details } = body;
    this.logger[alert.type === 'incident.closed' ? 'warn' : 'error'](details, text);

    const { id } = alert.incident;
    const earlier = this.deliveries.get(id) ?? Promise.resolve();
    const delivery = earlier.then(async () => {
      await this.deliver(alert.id, JSON.stringify(body));
      if (this.deliveries.get(id) === delivery) this.deliveries.delete(id);
    });
    this.deliveries.set(id, delivery);
  }

  /** Tells whoever listens that a round was completed. A listener that hangs delays no round. */
  async beat(): Promise<void> {
    const { ONDUTY_HEARTBEAT_URL: url } = this.settings;
    if (!url || this.beating) return;
    this.beating = true;
    const problem = await this.post(url, {}, '');
    if (problem) this.logger.warn({ problem }, 'the heartbeat was not taken');
    this.beating = false;
  }

  private bodyOf({ type, incident, recorded }: Alert) {
    const { id, cause, subject, summary, opening, openedAt, raisedAt, closedAt } = incident;
    const lasted = describeWait(openedAt, closedAt ?? raisedAt);
    const texts = {
      'incident.opened': summary,
      'incident.repeated': `Still open after ${lasted}: ${summary}`,
      'incident.closed': `Over after ${lasted}: ${summary}`,
    };

    const { ONDUTY_URL: apiUrl } = this.settings;
    const base =
      apiUrl && recorded
        ? `${apiUrl.replace(/\/$/, '')}/v1/employees/${encodeURIComponent(opening.employee)}`
        : this.ownUrl();
    return {
      type,
      text: texts[type],
      incidentId: id,
      cause,
      subject,
      employee: opening.employee === INSTALLATION ? null : opening.employee,
      openedAt: toInstant(openedAt),
      traceId: opening.traceId,
      acknowledge: closedAt === undefined ? `${base}/incidents/${id}/acknowledge` : null,
    };
  }

  private async deliver(id: string, body: string): Promise<void> {
    const { ONDUTY_ALERT_URL: url, ONDUTY_ALERT_SECRET: secret } = this.settings;
    if (!url || !secret) return;

    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const signature = signatureHeaders(signingKey(secret), id, body, Date.now());
      const problem = await this.post(
        url,
        { 'content-type': 'application/json', ...signature },
        body,
      );
      if (!problem) {
        this.outcomes.inc({ outcome: 'delivered' });
        return;
      }
      this.logger.warn({ alertId: id, attempt, problem }, 'an alert was not taken');
      await sleep(Math.min(FIRST_BACKOFF_MS * 2 ** (attempt - 1), MAX_BACKOFF_MS));
    }
    this.outcomes.inc({ outcome: 'lost' });
    this.logger.error({ alertId: id }, 'gave up on an alert');
  }

  /** Resolves with what went wrong, in words that never hold the URL. */
  private async post(url: string, headers: Record<string, string>, body: string) {
    const response = await this.http.request(new URL(url), { headers, body });
    if ('outcome' in response) return response.reason;
    return response.status >= 200 && response.status < 300 ? undefined : `HTTP ${response.status}`;
  }
}
