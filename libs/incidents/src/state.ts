import { dayOf } from '@onduty/budgets';
import {
  addSpend,
  causeOf,
  getOrAdd,
  type Cause,
  type EmployeeState,
  type EventData,
  type EventOf,
  type LogEvent,
} from '@onduty/kernel';
import { hasEnded } from '@onduty/tasks';
import type { IncidentCause, Remedy } from './events.js';

const CLOSED_KEPT = 100;

export interface Incident extends EventData<'incident.opened'> {
  id: string;
  /** Its `incident.opened` event. */
  opening: Cause;
  openedAt: number;
  /** When it was opened or last repeated. */
  raisedAt: number;
  repeats: number;
  remedies: Remedy[];
  actedAt?: number;
  acknowledgedAt?: number;
  closedAt?: number;
  /** The watchdog's last event that had an effect, by which its writer knows that it came first. */
  lastEventId: string;
}

/** What the watchdog has done about one task, over all of its incidents. */
export interface Supervision {
  remedies: Remedy[];
  review?: { id: string; at: number };
  /** The last review that gave an answer, if it was that the attempt has left its goal. */
  drift?: { attempt: number; at: number };
}

export interface Incidents {
  /** By `incidentKey`. */
  open: Map<string, Incident>;
  /** The latest, oldest first. */
  closed: Incident[];
  /** By task. */
  supervisions: Map<string, Supervision>;
}

export type IncidentEvent = EventOf<
  | 'incident.opened'
  | 'incident.repeated'
  | 'incident.acted_on'
  | 'incident.acknowledged'
  | 'incident.closed'
>;

export function emptyIncidents(): Incidents {
  return { open: new Map(), closed: [], supervisions: new Map() };
}

export function incidentKey({ cause, subject }: { cause: IncidentCause; subject: string }): string {
  return `${cause} ${subject}`;
}

export function findIncident({ open, closed }: Incidents, id: string): Incident | undefined {
  return [...open.values(), ...closed].find((incident) => incident.id === id);
}

/** It never throws: a word about an incident is no reason to halt an employee. */
export function foldIncident(incidents: Incidents, event: IncidentEvent): void {
  if (event.type === 'incident.opened') return openIncident(incidents, event);
  const incident = findIncident(incidents, event.data.incidentId);
  if (!incident || incident.closedAt !== undefined) return;
  const at = Date.parse(event.at);

  switch (event.type) {
    case 'incident.acknowledged':
      incident.acknowledgedAt ??= at;
      return;
    case 'incident.repeated':
      if (event.data.repeat <= incident.repeats || incident.acknowledgedAt !== undefined) return;
      incident.repeats = event.data.repeat;
      incident.raisedAt = at;
      break;
    case 'incident.acted_on': {
      const { remedies } = supervisionOf(incidents, incident.subject);
      if (remedies.includes(event.data.remedy) || incident.acknowledgedAt !== undefined) return;
      remedies.push(event.data.remedy);
      incident.remedies.push(event.data.remedy);
      incident.actedAt = at;
      break;
    }
    case 'incident.closed':
      incident.closedAt = at;
      incidents.open.delete(incidentKey(incident));
      if (incidents.closed.push(incident) > CLOSED_KEPT) incidents.closed.shift();
  }
  incident.lastEventId = event.id;
}

function openIncident(incidents: Incidents, event: EventOf<'incident.opened'>): void {
  const key = incidentKey(event.data);
  if (incidents.open.has(key) || findIncident(incidents, event.id)) return;
  const at = Date.parse(event.at);
  incidents.open.set(key, {
    ...event.data,
    id: event.id,
    opening: causeOf(event),
    openedAt: at,
    raisedAt: at,
    repeats: 0,
    remedies: [],
    lastEventId: event.id,
  });
}

function supervisionOf({ supervisions }: Incidents, taskId: string): Supervision {
  return getOrAdd(supervisions, taskId, () => ({ remedies: [] }));
}

function foldReview({ incidents, usage }: EmployeeState, event: EventOf<'progress.reviewed'>) {
  const { taskId, attempt, drifting, day, spent } = event.data;
  const supervision = supervisionOf(incidents, taskId);
  if (supervision.review?.id === event.id) return;

  const at = Date.parse(event.at);
  supervision.review = { id: event.id, at };
  if (drifting !== undefined) supervision.drift = drifting ? { attempt, at } : undefined;
  usage.today = dayOf(usage, day);
  usage.today.spent = addSpend(usage.today.spent, spent);
}

export function foldIncidents(state: EmployeeState, event: LogEvent): void {
  if (!isIncidentEvent(event) && event.type !== 'progress.reviewed') return;
  const { incidents, tasks } = state;
  for (const taskId of incidents.supervisions.keys()) {
    const task = tasks.all.get(taskId);
    if (!task || hasEnded(task.status)) incidents.supervisions.delete(taskId);
  }
  if (event.type === 'progress.reviewed') foldReview(state, event);
  else foldIncident(incidents, event);
}

function isIncidentEvent(event: LogEvent): event is IncidentEvent {
  return event.type.startsWith('incident.');
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    incidents: Incidents;
  }
}
