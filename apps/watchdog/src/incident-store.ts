import {
  emptyIncidents,
  findIncident,
  foldIncident,
  type Incident,
  type IncidentEvent,
  type Incidents,
} from '@onduty/incidents';
import type { EmployeeState, EventOf, LogEvent } from '@onduty/kernel';
import type { Logger } from 'pino';

/** The watchdog's hold on the log. */
export interface LogAccess {
  /** Those that need attention, as far as they are folded, which in an outage is as last seen. */
  employees(): EmployeeState[];
  employee(id: string): EmployeeState | undefined;
  /** Resolves once the event is folded. After a rejection it may or may not be stored. */
  append(event: LogEvent): Promise<void>;
}

type Entry = IncidentEvent | EventOf<'progress.reviewed'>;

/** The incidents in the log, together with what could not be written to it yet. */
export class IncidentStore {
  private readonly unwritten = new Set<Entry>();
  private writing = Promise.resolve();
  /** After one failure, the rest of the round does not wait out the same fault. */
  private writable = false;

  constructor(
    private readonly log: LogAccess,
    private readonly logger: Logger,
  ) {}

  /** What waits for the log. A halted employee's entries wait for an operator, and hold up nobody. */
  get backlog(): number {
    return [...this.unwritten].filter((entry) => !this.isHalted(entry)).length;
  }

  open(): Incident[] {
    return this.ledgers().flatMap((ledger) => [...this.incidentsOf(ledger).open.values()]);
  }

  find(ledger: string, incidentId: string): Incident | undefined {
    return findIncident(this.incidentsOf(ledger), incidentId);
  }

  /** Begins a round, by writing what was kept back if the log is in reach. */
  catchUp(logIsInReach: boolean): Promise<void> {
    this.writable = logIsInReach;
    return this.flush();
  }

  /** Resolves with whether it is in the log. If not, it is kept for a later round. */
  async add(entry: Entry): Promise<boolean> {
    this.unwritten.add(entry);
    await this.flush();
    return !this.unwritten.has(entry);
  }

  private flush(): Promise<void> {
    this.writing = this.writing.then(() => this.writeInOrder());
    return this.writing;
  }

  private async writeInOrder(): Promise<void> {
    for (const entry of this.unwritten) {
      if (!this.writable) return;
      // It would not be folded, and so would be written again in every round.
      if (this.isHalted(entry)) continue;
      try {
        await this.log.append(entry);
        this.unwritten.delete(entry);
      } catch (err) {
        this.writable = false;
        this.logger.warn({ err }, 'cannot write to the log; keeping it for later');
      }
    }
  }

  private isHalted({ employee }: Entry): boolean {
    return this.log.employee(employee)?.halted !== undefined;
  }

  private ledgers(): string[] {
    const folded = this.log.employees().filter(({ incidents }) => incidents.open.size > 0);
    const waiting = [...this.unwritten].map(({ employee }) => employee);
    return [...new Set([...folded.map(({ id }) => id), ...waiting])];
  }

  private incidentsOf(ledger: string): Incidents {
    const folded = this.log.employee(ledger)?.incidents ?? emptyIncidents();
    const entries = [...this.unwritten].filter(({ employee }) => employee === ledger);
    if (entries.length === 0) return folded;

    const incidents = structuredClone(folded);
    for (const entry of entries) {
      if (entry.type !== 'progress.reviewed') foldIncident(incidents, entry);
    }
    return incidents;
  }
}
