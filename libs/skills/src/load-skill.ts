import {
  entryOf,
  LookupFailed,
  RESULT_CHARACTERS,
  toJson,
  type LookupDefinition,
} from '@onduty/kernel';
import { viewerOfTurn } from '@onduty/people';
import { linksIn } from '@onduty/text';
import { z } from 'zod';
import { skillName } from './name.js';
import { skillsFor, type Skill } from './visibility.js';

/** A line, or as much of a long one as is sure to fit a page. */
const PIECE = /[^\n]{0,500}\n|[^\n]{1,500}/gu;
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
    const pages = pagesOf(textOf(skill, file), room);
    const text = pages[page - 1];
    if (text === undefined) throw new LookupFailed(`Its last page is ${pages.length}.`);
    const nextPage = page < pages.length ? page + 1 : undefined;
    return {
      data: { ...about, next_page: nextPage, text },
      isOutsideText: false,
      memberLinks: linksIn(text),
    };
  },
};

function textOf({ instructions, files }: Skill, file = ''): string {
  // OpenClaw's skills write their own folder as {baseDir}.
  const path = file.replace(/^(?:\.|\{baseDir\})\//, '');
  const text = ['', 'SKILL.md'].includes(path) ? instructions : entryOf(files, path);
  if (text !== undefined) return text;
  throw new LookupFailed(`It has no such text file. It has ${toJson(Object.keys(files))}.`);
}

/** Each takes at most `room` characters as JSON. */
function pagesOf(text: string, room: number): string[] {
  const pages: string[] = [];
  let page = '';
  let used = 0;
  for (const [piece] of text.matchAll(PIECE)) {
    const size = toJson(piece).length;
    if (used + size > room) {
      pages.push(page);
      page = '';
      used = 0;
    }
    page += piece;
    used += size;
  }
  return [...pages, page];
}
