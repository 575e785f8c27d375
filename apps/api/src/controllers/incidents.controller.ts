import { Get, Inject, Param, Post } from '@nestjs/common';
import { following, IncidentCause, INSTALLATION, instant, Remedy, toInstant } from '@onduty/events';
import {
  Calling,
  checkRunning,
  ForOverseers,
  LOG_TIMEOUT_MS,
  logUnavailable,
  Roster,
  type Caller,
} from '@onduty/intake';
import { Appender, momentOf, Replica } from '@onduty/runtime';
import { PLATFORM, Problem, type Platform } from '@onduty/service';
import type { Incident as Folded } from '@onduty/state';
import { z } from 'zod';
import { listOf, type List } from '../paging.js';
import { Answers, V1Controller } from '../routes.js';

const Incident = z
  .object({
    id: z.string().describe('Also the id of its `incident.opened` event'),
    status: z.enum(['open', 'acknowledged', 'closed']),
    cause: IncidentCause,
    subject: z.string().describe('A server, a service, an employee, a pool, a channel or a task'),
    summary: z.string(),
    employee: z.string().nullable().describe('Null when it concerns the whole installation'),
    remedies: z.array(Remedy).describe('What the watchdog has asked for, in order'),
    traceId: z.string(),
    openedAt: instant,
    acknowledgedAt: instant.nullable(),
    closedAt: instant.nullable(),
  })
  .meta({ id: 'Incident' });
type Incident = z.infer<typeof Incident>;

/** Served from the folded state, since Postgres may be what the incident is about. */
@V1Controller('employees/:employee/incidents')
export class IncidentsController {
  private readonly appender: Appender;

  constructor(
    @Inject(PLATFORM) private readonly platform: Platform,
    private readonly replica: Replica,
    private readonly roster: Roster,
  ) {
    this.appender = new Appender(platform.log, 'api', platform.journal);
  }

  @Get()
  @ForOverseers()
  @Answers('Open incidents and the latest closed ones, oldest first', listOf(Incident))
  async list(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
  ): Promise<List<Incident>> {
    const incidents = await this.seenBy(caller, employee);
    return { items: incidents.sort((a, b) => a.openedAt - b.openedAt).map(present), next: null };
  }

  @Post(':id/acknowledge')
  @ForOverseers()
  @Answers("Stop an incident's repeats and remedies", Incident)
  async acknowledge(
    @Param('employee') employee: string,
    @Param('id') incidentId: string,
    @Calling() caller: Caller,
  ): Promise<Incident> {
    const incident = (await this.seenBy(caller, employee)).find(({ id }) => id === incidentId);
    if (!incident) throw new Problem(404, `"${employee}" has no incident "${incidentId}"`);
    if (present(incident).status !== 'open') return present(incident);

    const { opening } = incident;
    if (opening.employee !== INSTALLATION) checkRunning(await this.roster.find(employee));
    const origin = caller.kind === 'person' ? { kind: caller.kind, person: caller.person } : caller;
    const emit = following({ ...opening, origin }, momentOf(this.platform.clock));
    const sequence = await this.appender
      .append(emit('incident.acknowledged', { incidentId }))
      .catch(() => Promise.reject(logUnavailable()));
    await this.replica.folded(opening.employee, sequence);
    return present(incident);
  }

  /** The installation's incidents may name other employees, and so are the administrator's. */
  private async seenBy(caller: Caller, employee: string): Promise<Folded[]> {
    const states = [];
    if (employee !== INSTALLATION) states.push(await this.roster.findLatest(employee));
    if (caller.kind === 'operator') {
      const latest = this.replica.latest(INSTALLATION, AbortSignal.timeout(LOG_TIMEOUT_MS));
      states.push(await latest.catch(() => Promise.reject(logUnavailable())));
    }
    return states.flatMap((state) =>
      state ? [...state.incidents.closed, ...state.incidents.open.values()] : [],
    );
  }
}

function present(incident: Folded): Incident {
  const { id, cause, subject, summary, remedies, opening, acknowledgedAt, closedAt } = incident;
  const unclosed = acknowledgedAt === undefined ? 'open' : 'acknowledged';
  return {
    id,
    status: closedAt === undefined ? unclosed : 'closed',
    cause,
    subject,
    summary,
    employee: opening.employee === INSTALLATION ? null : opening.employee,
    remedies,
    traceId: opening.traceId,
    openedAt: toInstant(incident.openedAt),
    acknowledgedAt: acknowledgedAt === undefined ? null : toInstant(acknowledgedAt),
    closedAt: closedAt === undefined ? null : toInstant(closedAt),
  };
}
