import { Get, Param } from '@nestjs/common';
import { peopleKnownTo } from '@onduty/employee';
import { INSTALLATION } from '@onduty/incidents';
import { Calling, Roster } from '@onduty/intake';
import { isHired, type Employee, type EmployeeState } from '@onduty/kernel';
import { limitedTo, maySee, nameOf, type Caller } from '@onduty/people';
import { STANDINGS } from '@onduty/projections';
import { Replica } from '@onduty/runtime';
import { Peers } from '@onduty/service';
import { hasQuestion } from '@onduty/tasks';
import { z } from 'zod';
import { Answers, V1Controller } from '../routes.js';
import { administers } from './passes.js';

const Staff = z.object({
  isAdministrator: z.boolean(),
  employees: z.array(z.object({ employee: z.string(), name: z.string() })),
});
type Staff = z.infer<typeof Staff>;

const Desk = z
  .object({
    employee: z.string(),
    name: z.string(),
    role: z.string().nullable(),
    standing: z.enum([...STANDINGS, 'halted']),
    manager: z.string(),
    person: z.string().nullable().describe('Null for the administrator'),
    oversees: z.boolean().describe("The caller sees everybody's things"),
    mayAct: z.boolean(),
    names: z.record(z.string(), z.string()).describe('By key of `people`'),
    waiting: z
      .object({ approvals: z.int(), tasks: z.int(), outbox: z.int(), incidents: z.int() })
      .describe('How many things of each kind wait for the caller'),
  })
  .meta({ id: 'ConsoleDesk' });
type Desk = z.infer<typeof Desk>;

/** From the folded state, so that the console opens while Postgres is away. */
@V1Controller('')
export class DeskController {
  private readonly listEveryone: (request: null) => Promise<Staff['employees']>;

  constructor(
    private readonly replica: Replica,
    private readonly roster: Roster,
    peers: Peers,
  ) {
    this.listEveryone = peers.gather(
      { name: 'staff', request: z.null(), answer: Staff.shape.employees },
      (employees) => employees.filter(isHired).map(staffEntryOf),
    );
  }

  @Get('console/staff')
  @Answers('The employees that a token opens', Staff)
  async staff(@Calling() caller: Caller): Promise<Staff> {
    const isAdministrator = caller.kind === 'operator';
    const employees = isAdministrator
      ? await this.listEveryone(null)
      : [staffEntryOf(await this.roster.find(caller.employee))];
    employees.sort((one, other) => one.employee.localeCompare(other.employee));
    return { isAdministrator, employees };
  }

  @Get('employees/:employee/console/desk')
  @Answers('Who the caller is to an employee, and what waits for them', Desk)
  async desk(@Param('employee') employee: string, @Calling() caller: Caller): Promise<Desk> {
    const state = await this.roster.findLatest(employee);
    const { config } = state;
    const identities = limitedTo(caller);
    const oversees = identities === undefined;
    const people = oversees ? Object.keys(config.people) : peopleKnownTo(state, identities);
    const watched = [
      oversees ? state : undefined,
      administers(caller) ? this.replica.employee(INSTALLATION) : undefined,
    ];
    return {
      employee,
      name: config.name,
      role: config.role ?? null,
      standing: standingOf(state),
      manager: config.manager,
      person: caller.kind === 'person' ? caller.person : null,
      oversees,
      mayAct: caller.kind === 'operator' || caller.scope === 'act',
      names: Object.fromEntries(people.map((key) => [key, nameOf(config, key)])),
      waiting: {
        approvals: approvalsFor(state, caller),
        tasks: questionsFor(state, caller),
        outbox: oversees ? state.outbox.givenUp.size : 0,
        incidents: watched.flatMap(unacknowledged).length,
      },
    };
  }
}

function staffEntryOf({ id, config }: Employee) {
  return { employee: id, name: config.name };
}

function standingOf({ halted, governance }: Employee): Desk['standing'] {
  if (halted) return 'halted';
  if (governance.restored) return 'restored';
  if (governance.retired) return 'retired';
  return governance.paused ? 'paused' : 'working';
}

function approvalsFor({ approvals }: Employee, caller: Caller): number {
  return [...approvals.pending].filter(
    ({ approvers }) => caller.kind === 'operator' || approvers.includes(caller.person),
  ).length;
}

function questionsFor({ tasks }: Employee, caller: Caller): number {
  return [...tasks.open]
    .filter(hasQuestion)
    .filter(({ requester }) => maySee(caller, [requester.recipient.person])).length;
}

function unacknowledged(state: EmployeeState | undefined) {
  const open = [...(state?.incidents.open.values() ?? [])];
  return open.filter(({ acknowledgedAt }) => acknowledgedAt === undefined);
}
