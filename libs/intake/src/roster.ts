import { Injectable } from '@nestjs/common';
import { isHired, type Employee } from '@onduty/kernel';
import { DiskFullError } from '@onduty/log';
import { Replica } from '@onduty/runtime';
import { Problem } from '@onduty/service';

export const LOG_TIMEOUT_MS = 5000;

export function logUnavailable(cause?: unknown): Problem {
  if (cause instanceof DiskFullError) {
    const detail = "The log's disk is nearly full. Send the same request again once it has room";
    return new Problem(503, detail, { 'retry-after': '10' });
  }
  return new Problem(503, 'The log is out of reach. Send the same request again shortly', {
    'retry-after': '1',
  });
}

export function checkRunning({ id, halted, governance }: Employee): void {
  if (governance.retired) throw new Problem(410, `"${id}" is retired`);
  if (halted) throw new Problem(503, `"${id}" is halted: ${halted}`);
}

/** Finds the employee that a request names. */
@Injectable()
export class Roster {
  constructor(private readonly replica: Replica) {}

  async find(id: string): Promise<Employee> {
    const known = this.replica.employee(id);
    // It may have been hired a moment ago, through another replica.
    return known && isHired(known) ? known : this.findLatest(id);
  }

  /** With everything that was committed before the call. */
  async findLatest(id: string): Promise<Employee> {
    const employee = await this.latest(id);
    if (employee) return employee;
    throw new Problem(404, `There is no employee "${id}"`);
  }

  /** As `findLatest`, for a caller who must not learn which employees there are. */
  async latest(id: string): Promise<Employee | undefined> {
    const state = await this.replica.latest(id, AbortSignal.timeout(LOG_TIMEOUT_MS)).catch(() => {
      throw logUnavailable();
    });
    return state && isHired(state) ? state : undefined;
  }
}
