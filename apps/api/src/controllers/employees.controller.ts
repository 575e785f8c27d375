import { Get, Query } from '@nestjs/common';
import { Calling } from '@onduty/intake';
import type { Caller } from '@onduty/people';
import { listEmployees, STANDINGS } from '@onduty/projections';
import { z } from 'zod';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Answers, V1Controller } from '../routes.js';

const EmployeeView = z
  .object({ id: z.string(), name: z.string(), configVersion: z.int(), standing: z.enum(STANDINGS) })
  .meta({ id: 'Employee' });
type EmployeeView = z.infer<typeof EmployeeView>;

@V1Controller('employees')
export class EmployeesController {
  constructor(private readonly reads: Reads) {}

  @Get()
  @Answers('The employees, in the order they were hired', listOf(EmployeeView))
  list(
    @Calling() caller: Caller,
    @Query({ schema: Paging }) paging: Paging,
  ): Promise<List<EmployeeView>> {
    const id = caller.kind === 'person' ? caller.employee : undefined;
    return this.reads.listAcrossEmployees(paging, EmployeeView, (page) =>
      listEmployees({ id }, page),
    );
  }
}
