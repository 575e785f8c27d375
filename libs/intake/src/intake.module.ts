import { Module } from '@nestjs/common';
import { ReplicaModule } from '@onduty/service';
import { Intake } from './intake.js';
import { MessagesController } from './messages.controller.js';
import { Roster } from './roster.js';

@Module({
  imports: [ReplicaModule],
  controllers: [MessagesController],
  providers: [Intake, Roster],
  exports: [Intake, Roster, ReplicaModule],
})
export class IntakeModule {}
