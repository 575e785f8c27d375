import {
  entryOf,
  LookupFailed,
  pageOf,
  RESULT_CHARACTERS,
  toJson,
  type LookupDefinition,
} from '@onduty/kernel';
import { viewerOfTurn } from '@onduty/people';
import { linksIn } from '@onduty/text';
import { z } from 'zod';
import { skillName } from './name.js';
import { skillsFor, type Skill } from './visibility.js';

/** For the names of a result's fields and its numbers. */
const FRAME_CHARACTERS = 100;

const Fields = z.object({
  name: z.string(),
  file: z.string().optional().describe('One of its "files".'),
  page: z.int().min(1).optional(),
});

export const loadSkill: LookupDefinition<z.infer<typeof Fields>> = {
  name: 'load_skill',
  description: "Read a skill's instructions.",
  schema: Fields,
  isOffered: ({ config, skills }) => config.skills !== undefined || skills.size > 0,

  run({ state, trigger, tick }, { name, file, page = 1 }) {
    const skills = skillsFor(state, viewerOfTurn(trigger.turn), tick.now);
    const skill = skills.find((one) => one.name === skillName(name));
    if (!skill) throw new LookupFailed('There is no such skill. "Skills" lists them all.');

    const paths = Object.keys(skill.files);
    const about = { name: skill.name, files: paths.length > 0 ? paths : undefined };
    const room = RESULT_CHARACTERS - FRAME_CHARACTERS - toJson(about).length;
    const shown = pageOf(textOf(skill, file), page, room);
    return { data: { ...about, ...shown }, isOutsideText: false, memberLinks: linksIn(shown.text) };
  },
};

function textOf({ instructions, files }: Skill, file = ''): string {
  // OpenClaw's skills write their own folder as {baseDir}.
  const path = file.replace(/^(?:\.|\{baseDir\})\//, '');
  const text = ['', 'SKILL.md'].includes(path) ? instructions : entryOf(files, path);
  if (text !== undefined) return text;
  throw new LookupFailed(`It has no such text file. It has ${toJson(Object.keys(files))}.`);
}
