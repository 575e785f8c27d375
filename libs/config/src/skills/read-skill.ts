import { readdir, realpath } from 'node:fs/promises';
import { basename, extname, join, sep } from 'node:path';
import { reasonOf, type FolderSkill } from '@onduty/kernel';
import { MAX_DESCRIPTION_CHARACTERS } from '@onduty/skills';
import { ConfigError } from '../config-error.js';
import { cannotRead, missing, readUtf8 } from '../folder.js';
import { readFrontMatter } from './front-matter.js';
import { SCRIPTS_FOLDER, SKILL_FILE, treeOf } from './tree.js';

/** A turn's look-ups can read a text of this size to its end. */
const MAX_TEXT_BYTES = 50_000;
const MAX_FILES = 30;

export interface ReadSkill {
  /** The whole of its `SKILL.md`. */
  source: string;
  /** As its front matter has it. */
  declaredName: string;
  skill: FolderSkill;
  /** The files that were left out, and what has no effect here. */
  warnings: string[];
}

/** Reads one folder in the Agent Skills format. Throws a `ConfigError`. */
export async function readSkill(dir: string): Promise<ReadSkill> {
  const names = await readdir(dir).catch(cannotRead(dir));
  if (!names.includes(SKILL_FILE)) throw new ConfigError(missing(dir, SKILL_FILE, names));
  const file = join(dir, SKILL_FILE);
  const source = await readUtf8(file, MAX_TEXT_BYTES);
  const frontMatter = readFrontMatter(file, source);

  const description = frontMatter.text('description');
  if (description === '' || description.length > MAX_DESCRIPTION_CHARACTERS) {
    throw new ConfigError(
      `${file}: description: expected 1 to ${MAX_DESCRIPTION_CHARACTERS} characters ` +
        `that say when to use the skill, but it has ${description.length}`,
    );
  }
  if (/^true\b/i.test(frontMatter.text('disable-model-invocation'))) {
    throw new ConfigError(`${file}: disable-model-invocation: here only a model can load a skill`);
  }

  const warnings: string[] = [];
  if (frontMatter.has('allowed-tools')) {
    warnings.push(`${file}: allowed-tools: has no effect, since a skill grants no authority`);
  }
  if (names.includes(SCRIPTS_FOLDER)) {
    warnings.push(`${join(dir, SCRIPTS_FOLDER)}: is neither read nor run. Make it an executor`);
  }
  const instructions = frontMatter.body;
  const files = await readReferences(dir, instructions, warnings);
  const declaredName = frontMatter.text('name');
  return { source, declaredName, skill: { description, instructions, files }, warnings };
}

/** Only what is meant to be read, since a skill's folder may also hold its settings and keys. */
async function readReferences(dir: string, instructions: string, warnings: string[]) {
  const paths = treeOf(dir).files.filter(
    (path) =>
      path !== SKILL_FILE && (path.startsWith('references/') || isNamedIn(instructions, path)),
  );
  if (paths.length > MAX_FILES) {
    warnings.push(`${dir}: refers to ${paths.length} files. Only the first ${MAX_FILES} are read`);
  }

  const files: FolderSkill['files'] = {};
  for (const path of paths.slice(0, MAX_FILES)) {
    try {
      files[path] = await readInside(dir, path);
    } catch (error) {
      warnings.push(`${reasonOf(error)}. The skill goes without this file`);
    }
  }
  return files;
}

function isNamedIn(instructions: string, path: string): boolean {
  // A bare name such as "token" is only a word.
  const name = extname(path) === '' ? path : basename(path);
  return /[./]/.test(name) && [name, encodeURI(name)].some((form) => instructions.includes(form));
}

/** A skill may be somebody else's work, and its links must not bring in this machine's files. */
async function readInside(dir: string, path: string): Promise<string> {
  const file = join(dir, path);
  const target = await realpath(file).catch(cannotRead(file));
  if (!target.startsWith((await realpath(dir)) + sep)) {
    throw new ConfigError(`${file}: is a link that leads out of the skill's folder`);
  }
  return readUtf8(file, MAX_TEXT_BYTES);
}
