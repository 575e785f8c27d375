import { Module } from '@nestjs/common';
import { ReplicaModule, WrongTokens } from '@onduty/service';
import { Intake } from './intake.js';
import { MessagesController } from './messages.controller.js';
import { PlatformIntake } from './platform-intake.js';
import { Roster } from './roster.js';
import { TokenGuard } from './token.guard.js';
import { UploadGate } from './upload-gate.js';

@Module({
  imports: [ReplicaModule],
  controllers: [MessagesController],
  providers: [
    Intake,
    PlatformIntake,
    Roster,
    TokenGuard,
    UploadGate,
    { provide: WrongTokens, useFactory: () => new WrongTokens() },
  ],
  exports: [Intake, PlatformIntake, Roster, WrongTokens, ReplicaModule],
})
export class IntakeModule {}
