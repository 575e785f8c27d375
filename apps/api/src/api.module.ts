import { Inject, Module, type OnModuleInit } from '@nestjs/common';
import { INSTALLATION } from '@onduty/incidents';
import { IntakeModule } from '@onduty/intake';
import { whenReady, type Log, type Waiting } from '@onduty/log';
import { Appender, Journal, Replica } from '@onduty/runtime';
import { LOG, WAITING } from '@onduty/service';
import { ChatController } from './console/chat.controller.js';
import { ConsoleCommitmentsController } from './console/commitments.controller.js';
import { DeskController } from './console/desk.controller.js';
import { FolderErrors } from './console/folder-errors.js';
import { ConsoleIncidentsController } from './console/incidents.controller.js';
import { LiveController } from './console/live.controller.js';
import { OversightController } from './console/oversight.controller.js';
import { PageController } from './console/page.controller.js';
import { SignInController } from './console/sign-in.controller.js';
import { TaskActivityController } from './console/task-activity.controller.js';
import { ViewsController } from './console/views.controller.js';
import { ApprovalsController } from './controllers/approvals.controller.js';
import { CommitmentChangesController } from './controllers/commitment-changes.controller.js';
import { CommitmentsController } from './controllers/commitments.controller.js';
import { EmployeesController } from './controllers/employees.controller.js';
import { EventsController } from './controllers/events.controller.js';
import { IncidentsController } from './controllers/incidents.controller.js';
import { ManagementController } from './controllers/management.controller.js';
import { MeController } from './controllers/me.controller.js';
import { MemoriesController } from './controllers/memories.controller.js';
import { NewTasksController } from './controllers/new-tasks.controller.js';
import { NotificationsController } from './controllers/notifications.controller.js';
import { OutboxController } from './controllers/outbox.controller.js';
import { PeopleController } from './controllers/people.controller.js';
import { PolicyController } from './controllers/policy.controller.js';
import { QuestionsController } from './controllers/questions.controller.js';
import { RehearseController } from './controllers/rehearse.controller.js';
import { RemindersController } from './controllers/reminders.controller.js';
import { RoutinesController } from './controllers/routines.controller.js';
import { SkillsController } from './controllers/skills.controller.js';
import { SearchController } from './controllers/search.controller.js';
import { SpendingController } from './controllers/spending.controller.js';
import { TaskChangesController } from './controllers/task-changes.controller.js';
import { TasksController } from './controllers/tasks.controller.js';
import { TokensController } from './controllers/tokens.controller.js';
import { OpenApi, OpenApiController } from './openapi.js';
import { Reads } from './reads.js';
import { Requests } from './requests.js';

@Module({
  imports: [IntakeModule],
  controllers: [
    EmployeesController,
    CommitmentsController,
    CommitmentChangesController,
    ApprovalsController,
    TasksController,
    NewTasksController,
    TaskChangesController,
    RoutinesController,
    MemoriesController,
    SearchController,
    SkillsController,
    PolicyController,
    SpendingController,
    ManagementController,
    TokensController,
    EventsController,
    OutboxController,
    NotificationsController,
    QuestionsController,
    RemindersController,
    MeController,
    PeopleController,
    IncidentsController,
    RehearseController,
    OpenApiController,
    PageController,
    SignInController,
    DeskController,
    LiveController,
    ChatController,
    ViewsController,
    ConsoleCommitmentsController,
    ConsoleIncidentsController,
    OversightController,
    TaskActivityController,
  ],
  providers: [
    Reads,
    Requests,
    OpenApi,
    FolderErrors,
    IncidentsController,
    {
      provide: Appender,
      inject: [LOG, Journal],
      useFactory: (log: Log, journal: Journal) => new Appender(log, 'api', journal),
    },
  ],
})
export class ApiModule implements OnModuleInit {
  constructor(
    @Inject(WAITING) private readonly waiting: Waiting,
    private readonly replica: Replica,
  ) {}

  /** The installation's incidents are shown beside those of any employee. */
  onModuleInit(): Promise<void> {
    return whenReady(() => this.replica.keep(INSTALLATION), this.waiting);
  }
}
