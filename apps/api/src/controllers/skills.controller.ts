import { Delete, Get, Param, Query } from '@nestjs/common';
import { Roster } from '@onduty/intake';
import { instant, type Employee } from '@onduty/kernel';
import { approvedSkills, folderSkills, isInFolder, removalOf } from '@onduty/skills';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { listOf, pageByKey, Paging, type List } from '../paging.js';
import { Requests, Result } from '../requests.js';
import { Acts, Answers, EmployeeController } from '../routes.js';

const Skill = z
  .object({
    id: z.string().describe("Its name, for one of the employee's folder"),
    name: z.string(),
    source: z.enum(['folder', 'chat']),
    description: z.string(),
    instructions: z.string(),
    files: z.array(z.string()).describe('The text files that a turn can load with it'),
    keywords: z.array(z.string()).describe('What the employee listens for in groups'),
    proposedBy: z.string().nullable(),
    savedAt: instant.nullable(),
    shadowed: z.boolean().describe('It is not used, because the folder has one with its name'),
  })
  .meta({ id: 'Skill' });
type Skill = z.infer<typeof Skill>;

@EmployeeController('skills')
export class SkillsController {
  constructor(
    private readonly roster: Roster,
    private readonly requests: Requests,
  ) {}

  @Get()
  @Answers("An employee's skills, by name", listOf(Skill))
  async list(
    @Context() { employee }: RequestContext,
    @Query({ schema: Paging }) paging: Paging,
  ): Promise<List<Skill>> {
    const state = await this.roster.findLatest(employee);
    return pageByKey(skillsOf(state), ({ name, source }) => `${name} ${source}`, paging);
  }

  @Delete(':name')
  @Acts('Remove a skill that was proposed in chat')
  remove(@Context() context: RequestContext, @Param('name') name: string): Promise<Result> {
    return this.requests.submit(context, ({ state, mask }) => removalOf(state, mask(name)));
  }
}

function skillsOf(state: Employee): Skill[] {
  const inFolder = folderSkills(state).map((skill): Skill => ({
    ...skill,
    id: skill.name,
    source: 'folder',
    files: Object.keys(skill.files),
    proposedBy: null,
    savedAt: null,
    shadowed: false,
  }));
  const fromChat = approvedSkills(state).map((skill): Skill => ({
    id: skill.skillId,
    name: skill.name,
    source: 'chat',
    description: skill.description,
    instructions: skill.instructions,
    files: [],
    keywords: skill.keywords,
    proposedBy: skill.person,
    savedAt: skill.savedAt,
    shadowed: isInFolder(state, skill.name),
  }));
  return [...inFolder, ...fromChat];
}
