import { Module } from '@nestjs/common';
import { IntakeModule } from '@onduty/intake';
import { CommitmentsController } from './commitments.controller.js';
import { EmployeesController } from './employees.controller.js';
import { EventsController } from './events.controller.js';
import { OpenApi, OpenApiController } from './openapi.js';
import { OutboxController } from './outbox.controller.js';
import { Reads } from './reads.js';
import { RehearseController } from './rehearse.controller.js';

@Module({
  imports: [IntakeModule],
  controllers: [
    EmployeesController,
    CommitmentsController,
    EventsController,
    OutboxController,
    RehearseController,
    OpenApiController,
  ],
  providers: [Reads, OpenApi],
})
export class ApiModule {}
