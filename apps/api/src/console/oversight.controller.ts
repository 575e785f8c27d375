import { Get, Param, Query } from '@nestjs/common';
import { DIFFERENCE_CAUSES, fileDifferences } from '@onduty/employee';
import { ForOverseers, Roster } from '@onduty/intake';
import { instant, Origin, PolicyChange } from '@onduty/kernel';
import { recentPolicyChanges, recentRefusals } from '@onduty/projections';
import { storable } from '@onduty/secrets';
import { KnownSecrets } from '@onduty/service';
import { z } from 'zod';
import { Refused, refusedBy } from '../asked.js';
import { Worded } from '../fields.js';
import { Reads } from '../reads.js';
import { Answers, EmployeeController } from '../routes.js';
import { FolderErrors } from './folder-errors.js';

const Refusals = z.array(
  z
    .object({
      id: z.string().describe('Of the decision'),
      at: instant,
      origin: Origin,
      refused: z.array(Refused),
    })
    .meta({ id: 'ConsoleRefusal' }),
);

const Difference = PolicyChange.extend({
  cause: z.enum(DIFFERENCE_CAUSES),
  id: z.string().optional().describe('Of the approval or the version that is the cause'),
  by: z.string().nullish(),
  at: instant.nullish(),
  comment: z.string().nullish(),
}).meta({ id: 'ConsoleDifference' });
type Difference = z.infer<typeof Difference>;

const File = z.object({
  error: z.string().nullable().describe('Why the folder as it is now could not be applied'),
  differences: z.array(Difference).describe('From what is in force to the file as last applied'),
});

/** What the policy has kept from happening: requests, and edits of the file. */
@EmployeeController('console')
export class OversightController {
  constructor(
    private readonly roster: Roster,
    private readonly reads: Reads,
    private readonly folderErrors: FolderErrors,
    private readonly secrets: KnownSecrets,
  ) {}

  @Get('refusals')
  @ForOverseers()
  @Answers('The latest requests that the policy refused, whole or in part', Refusals)
  async refusals(
    @Param('employee') employee: string,
    @Query({ schema: Worded }) { language }: Worded,
  ): Promise<z.infer<typeof Refusals>> {
    const judgements = await this.reads.about(employee, recentRefusals(employee));
    const state = await this.roster.find(employee);
    return judgements.map(({ decision: { id, at, origin, data }, verdict }) => ({
      id,
      at,
      origin,
      refused: refusedBy(state, verdict.data, data.actions, language),
    }));
  }

  @Get('file')
  @ForOverseers()
  @Answers('Where employee.yaml differs from what is in force, and why', File)
  async file(@Param('employee') employee: string): Promise<z.infer<typeof File>> {
    const state = await this.roster.findLatest(employee);
    const { edits, versions } = await this.reads.about(employee, recentPolicyChanges(employee));
    const differences = fileDifferences(state, edits, versions).map((difference): Difference => {
      const { path, from, to, cause } = difference;
      const change = { path, from, to, cause };
      if ('edit' in difference) {
        const { id, settledBy: by, settledAt: at, comment } = difference.edit;
        return { ...change, id, by, at, comment };
      }
      if (!('version' in difference)) return change;
      const { id, by, at, reason: comment } = difference.version;
      return { ...change, id, by, at, comment };
    });
    // An error may quote the line that it is about.
    const error = this.folderErrors.of(employee);
    return { error: error ? storable(error, this.secrets.of(state.config)) : null, differences };
  }
}
