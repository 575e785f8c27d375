import { Delete, Get, Inject, Param, Post, Query } from '@nestjs/common';
import { Roster } from '@onduty/intake';
import { Language, type Employee } from '@onduty/kernel';
import { canSee, limitedTo, type Caller } from '@onduty/people';
import { findRun, listRuns } from '@onduty/projections';
import { scopeOfRoutine, type Routine, type RoutineChange } from '@onduty/routines';
import type { Clock } from '@onduty/runtime';
import { CLOCK, Problem } from '@onduty/service';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { listOf, pageByKey, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Requests, Result } from '../requests.js';
import { Acts, Answers, EmployeeController } from '../routes.js';
import { routineView, RoutineView, RunView } from '../routine-view.js';

const Filter = Paging.extend({ language: Language.default('en').describe('Of `schedule`') });
type Filter = z.infer<typeof Filter>;

const AskedRun = Result.extend({
  runId: z.string().describe('It is among the runs once the one before it has ended'),
}).meta({ id: 'AskedRun' });
type AskedRun = z.infer<typeof AskedRun>;

@EmployeeController('routines')
export class RoutinesController {
  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    private readonly roster: Roster,
    private readonly reads: Reads,
    private readonly requests: Requests,
  ) {}

  @Get()
  @Answers("An employee's routines, by name", listOf(RoutineView))
  async list(
    @Context() { employee, caller }: RequestContext,
    @Query({ schema: Filter }) { language, ...paging }: Filter,
  ): Promise<List<RoutineView>> {
    const state = await this.roster.findLatest(employee);
    const now = this.clock.now();
    const visible = [...state.routines.all.values()].filter((routine) =>
      isVisible(state, routine, caller, now),
    );
    const { items, next } = pageByKey(visible, ({ name }) => name, paging);
    return { items: items.map((one) => routineView(state, one, { now, language })), next };
  }

  @Get(':name/runs')
  @Answers("A routine's runs and skips, newest first", listOf(RunView))
  async history(
    @Context() context: RequestContext,
    @Param('name') name: string,
    @Query({ schema: Paging }) paging: Paging,
  ): Promise<List<RunView>> {
    const exists = await this.checkAccess(context, name);
    const runs = await this.reads.list(context.employee, paging, RunView, listRuns(name));
    if (!exists && runs.items.length === 0) throw noSuchRoutine(context.employee, name);
    return runs;
  }

  @Get(':name/runs/:id')
  @Answers('One run or skip', RunView)
  async run(
    @Context() context: RequestContext,
    @Param('name') name: string,
    @Param('id') id: string,
  ): Promise<RunView> {
    await this.checkAccess(context, name);
    const run = await this.reads.about(context.employee, findRun(context.employee, name, id));
    if (!run) throw new Problem(404, `"${name}" has no run "${id}"`);
    return RunView.parse(run);
  }

  @Post(':name/run')
  @Acts('Run a routine now, or read a watch or a diary now', 202, AskedRun)
  runNow(@Context() context: RequestContext, @Param('name') name: string): Promise<AskedRun> {
    return this.ask(context, name, false);
  }

  @Post(':name/dry-run')
  @Acts('Run it without posting or moving anything; the run holds the text', 202, AskedRun)
  dryRun(@Context() context: RequestContext, @Param('name') name: string): Promise<AskedRun> {
    return this.ask(context, name, true);
  }

  @Post(':name/pause')
  @Acts('Pause a routine, whose occurrences are then recorded as skipped')
  pause(@Context() context: RequestContext, @Param('name') name: string): Promise<Result> {
    return this.change(context, name, { kind: 'pause' });
  }

  @Post(':name/resume')
  @Acts('Resume a routine that was paused, or a watch that stopped itself')
  resume(@Context() context: RequestContext, @Param('name') name: string): Promise<Result> {
    return this.change(context, name, { kind: 'resume' });
  }

  @Post(':name/runs/:id/resume')
  @Acts('Let a run that reached its budget go on')
  resumeRun(
    @Context() context: RequestContext,
    @Param('name') name: string,
    @Param('id') id: string,
  ): Promise<Result> {
    return this.requests.submit(context, ({ mask }) => ({
      type: 'CHANGE_ROUTINE',
      routine: mask(name),
      change: { kind: 'resume_run', runId: mask(id) },
    }));
  }

  @Delete(':name')
  @Acts('Delete a routine that was set up in chat')
  remove(@Context() context: RequestContext, @Param('name') name: string): Promise<Result> {
    return this.change(context, name, { kind: 'delete' });
  }

  private async ask(context: RequestContext, name: string, dry: boolean): Promise<AskedRun> {
    const { result, newId: runId } = await this.requests.create(context, ({ mask, newId }) => ({
      type: 'CHANGE_ROUTINE',
      routine: mask(name),
      change: { kind: 'run', runId: newId, dry },
    }));
    return { runId, ...result };
  }

  private change(context: RequestContext, name: string, change: RoutineChange) {
    return this.requests.submit(context, ({ mask }) => ({
      type: 'CHANGE_ROUTINE',
      routine: mask(name),
      change,
    }));
  }

  /** Whether it still exists. Only overseers may read the runs of one that has gone. */
  private async checkAccess({ employee, caller }: RequestContext, name: string): Promise<boolean> {
    const state = await this.roster.findLatest(employee);
    const routine = state.routines.all.get(name);
    const exists = routine !== undefined && isVisible(state, routine, caller, this.clock.now());
    if (!exists && limitedTo(caller)) throw noSuchRoutine(employee, name);
    return exists;
  }
}

function isVisible(state: Employee, routine: Routine, caller: Caller, now: number): boolean {
  if (routine.gone) return false;
  if (caller.kind === 'operator' || caller.isManager) return true;
  return canSee(state, { person: caller.person }, scopeOfRoutine(state, routine), now);
}

function noSuchRoutine(employee: string, name: string): Problem {
  return new Problem(404, `"${employee}" has no routine "${name}"`);
}
