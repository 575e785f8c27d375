import { Module } from '@nestjs/common';
import { ReplicaModule, WrongTokens } from '@onduty/service';
import { Forwarding } from './forwarding.js';
import { Intake } from './intake.js';
import { MessagesController } from './messages.controller.js';
import { PlatformIntake } from './platform-intake.js';
import { Roster } from './roster.js';
import { TokenDirectory } from './token-directory.js';
import { TokenGuard } from './token.guard.js';
import { UploadGate } from './upload-gate.js';

@Module({
  imports: [ReplicaModule],
  controllers: [MessagesController],
  providers: [
    Forwarding,
    Intake,
    PlatformIntake,
    Roster,
    TokenDirectory,
    TokenGuard,
    UploadGate,
    { provide: WrongTokens, useFactory: () => new WrongTokens() },
  ],
  exports: [Intake, PlatformIntake, Roster, TokenDirectory, WrongTokens, ReplicaModule],
})
export class IntakeModule {}
