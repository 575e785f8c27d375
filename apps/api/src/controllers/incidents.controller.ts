import { Get, Inject, Param, Post } from '@nestjs/common';
import { IncidentCause, INSTALLATION, Remedy, type Incident as Folded } from '@onduty/incidents';
import { checkRunning, ForOverseers, LOG_TIMEOUT_MS, logUnavailable, Roster } from '@onduty/intake';
import { following, instant, toInstant } from '@onduty/kernel';
import { Appender, Replica, tickOf, type Clock } from '@onduty/runtime';
import { CLOCK, Problem } from '@onduty/service';
import { z } from 'zod';
import { Context, originOfCaller, type RequestContext } from '../context.js';
import { listOf, type List } from '../paging.js';
import { Answers, EmployeeController } from '../routes.js';

export const Incident = z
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
@EmployeeController('incidents')
export class IncidentsController {
  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    private readonly appender: Appender,
    private readonly replica: Replica,
    private readonly roster: Roster,
  ) {}

  @Get()
  @ForOverseers()
  @Answers('Open incidents and the latest closed ones, oldest first', listOf(Incident))
  async list(@Context() context: RequestContext): Promise<List<Incident>> {
    const incidents = await this.seenBy(context);
    return { items: incidents.sort((a, b) => a.openedAt - b.openedAt).map(present), next: null };
  }

  @Post(':id/acknowledge')
  @ForOverseers()
  @Answers("Stop an incident's repeats and remedies", Incident)
  async acknowledge(
    @Context() context: RequestContext,
    @Param('id') incidentId: string,
  ): Promise<Incident> {
    const { employee, caller } = context;
    const incident = (await this.seenBy(context)).find(({ id }) => id === incidentId);
    if (!incident) throw new Problem(404, `"${employee}" has no incident "${incidentId}"`);
    if (present(incident).status !== 'open') return present(incident);

    const { opening } = incident;
    if (opening.employee !== INSTALLATION) checkRunning(await this.roster.find(employee));
    const emit = following({ ...opening, origin: originOfCaller(caller) }, tickOf(this.clock));
    const sequence = await this.appender
      .append(emit('incident.acknowledged', { incidentId }))
      .catch((err: unknown) => Promise.reject(logUnavailable(err)));
    await this.replica.folded(opening.employee, sequence);
    return present(incident);
  }

  /** The installation's incidents may name other employees, and so are the administrator's. */
  private async seenBy({ employee, caller }: RequestContext): Promise<Folded[]> {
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
