// The part of OpenClaw's configuration that Onduty has a place for. Other keys are kept, to be listed.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { EmployeeId, reasonOf } from '@onduty/kernel';
import JSON5 from 'json5';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { readText } from './files.js';

const MAX_BYTES = 1_000_000;
const MAX_AGENTS = 200;
/** The agent that OpenClaw has when none is listed. */
const IMPLICIT_AGENT = 'main';

const text = z.string().trim();

const ModelChoice = z.preprocess(
  (value) => (typeof value === 'string' ? { primary: value } : value),
  z.looseObject({ primary: text.nullish(), fallbacks: z.array(text).nullish() }),
);

const INHERITED = {
  workspace: text.nullish(),
  model: ModelChoice.nullish(),
  skills: z.array(text).nullish(),
  subagents: z.looseObject({ allowAgents: z.array(text).nullish() }).nullish(),
};

const Entry = z.looseObject({
  ...INHERITED,
  default: z.boolean().nullish(),
  name: text.nullish(),
  description: text.nullish(),
  identity: z.looseObject({ name: text.nullish() }).nullish(),
});
const Agent = Entry.extend({ id: text });
export type Agent = z.infer<typeof Agent>;

const Provider = z.looseObject({
  api: text.optional(),
  baseUrl: text.optional(),
  apiKey: z.union([z.string(), z.looseObject({ source: text, id: text })]).optional(),
});
export type Provider = z.infer<typeof Provider>;

const Settings = z.looseObject({
  agents: z
    .looseObject({
      defaults: z
        .looseObject({
          ...INHERITED,
          userTimezone: text.optional(),
          models: z.record(z.string(), z.looseObject({ alias: text.optional() })).optional(),
        })
        .prefault({}),
      entries: z.record(z.string(), Entry).optional(),
      list: z.array(Agent).optional(),
    })
    .prefault({}),
  models: z.looseObject({ providers: z.record(z.string(), Provider).default({}) }).prefault({}),
  cron: z.looseObject({ enabled: z.boolean().nullish(), store: text.nullish() }).nullish(),
  skills: z
    .looseObject({
      load: z.looseObject({ extraDirs: z.array(text).nullish() }).nullish(),
      entries: z.record(z.string(), z.looseObject({ enabled: z.boolean().nullish() })).nullish(),
    })
    .nullish(),
  bindings: z.array(z.looseObject({ agentId: text.optional() })).optional(),
});

export interface OpenClaw {
  file: string;
  settings: z.infer<typeof Settings>;
  agents: Agent[];
}

/** `path` is the file, or the folder that holds `openclaw.json`. */
export async function readOpenClaw(path: string): Promise<OpenClaw> {
  const inside = join(path, 'openclaw.json');
  const file = existsSync(inside) ? inside : path;
  const source = await readText(file, MAX_BYTES);
  const value = /\.ya?ml$/i.test(file) ? fromYaml(file, source) : fromJson5(file, source);

  const settings = Array.isArray(value)
    ? Settings.parse({ agents: { list: checked(file, z.array(Agent), value) } })
    : checked(file, Settings, value);
  const { entries, list } = settings.agents;
  const keyed = entries && Object.entries(entries).map(([id, entry]) => ({ ...entry, id }));
  const listed = keyed ?? list;
  if (!listed && '$include' in { ...settings, ...settings.agents }) {
    throw new Error(`${file}: "$include" is not followed. Put the agents in this file`);
  }
  if (!listed && Object.keys(settings.agents.defaults).length === 0) {
    throw new Error(`${file}: has neither agents nor agents.defaults. Is it OpenClaw's?`);
  }
  const agents = listed?.length ? listed : [{ id: IMPLICIT_AGENT }];
  checkIds(file, agents);
  return { file, settings, agents };
}

function fromJson5(file: string, source: string): unknown {
  try {
    return JSON5.parse(source);
  } catch (cause) {
    throw new Error(`${file}: ${reasonOf(cause)}. A YAML file's name ends in .yaml`, { cause });
  }
}

function fromYaml(file: string, source: string): unknown {
  // Without numbers, an id such as 007 stays as it was typed.
  const options = { schema: 'failsafe', customTags: ['null' as const, 'bool' as const] };
  const document = parseDocument(source, { ...options, merge: true });
  const [error] = document.errors;
  if (error) {
    // The parser's own message quotes the line, which may hold a secret.
    throw new Error(
      `${file}:${error.linePos?.[0].line}: not valid YAML. Expected "key: value" lines ` +
        'with plain spaces, no tabs, and nothing such as ``` around them',
    );
  }
  if (document.contents === null) throw new Error(`${file}: is empty`);
  return document.toJS();
}

function checked<Value>(file: string, schema: z.ZodType<Value>, value: unknown): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const lines = error.issues.map(
    ({ path, message }) => `${file}: ${path.join('.') || 'the whole file'}: ${message}`,
  );
  throw new Error(lines.slice(0, 10).join('\n'));
}

/** An id becomes the name of a folder. */
function checkIds(file: string, agents: Agent[]): void {
  if (agents.length > MAX_AGENTS) throw new Error(`${file}: expected at most ${MAX_AGENTS} agents`);
  const seen = new Set<string>();
  for (const { id } of agents) {
    const agent = `${file}: the agent id ${JSON.stringify(id)}`;
    if (!EmployeeId.safeParse(id).success) {
      throw new Error(
        `${agent} cannot name a folder; expected up to 64 letters, digits, "_", "." and "-", ` +
          'starting with a letter or digit',
      );
    }
    if (seen.has(id.toLowerCase())) throw new Error(`${agent} is given twice`);
    seen.add(id.toLowerCase());
  }
}
