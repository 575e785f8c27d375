import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { PLATFORMS, type ChatPlatform } from '@onduty/channels';
import { EmployeeId } from '@onduty/kernel';
import { canonicalZone } from '@onduty/time';
import { UsageError } from '../errors.js';
import { EXECUTORS, executorsWith } from './executors.js';
import { MODELS, type Preset } from './models.js';
import { TOOLS, toolsOver } from './tools.js';

export interface Question {
  message: string;
  /** Without one, it has to be answered. */
  usual?: string;
  choices?: { value: string; name: string }[];
  /** The variable that an answer is kept in, since it is a secret. It may be left empty for now. */
  variable?: string;
  /** Left empty, the secret is not needed at all. */
  isOptional?: boolean;
  isValid?: (answer: string) => boolean;
}

export type AskQuestion = (question: Question) => Promise<string>;

export interface Given {
  id?: string;
  platform?: string;
  model?: string;
  modelName?: string;
  baseUrl?: string;
  executor?: string;
  tool?: string;
}

export interface Plan {
  id: string;
  /** For `employee.yaml`. */
  config: object;
  /** For `.env`, with an empty value for each that is still to be filled in. */
  variables: Record<string, string>;
  /** The folder that its tools read, and the command that installs their server. */
  tool?: { folder: string; install: string };
}

const NONE = 'none';

/** Asks for what was not given. */
export async function interview(ask: AskQuestion, given: Given): Promise<Plan> {
  const isId = (id: string) => EmployeeId.safeParse(id).success;
  const id = given.id ?? (await ask({ message: "The employee's id", usual: 'ada', isValid: isId }));
  if (!isId(id)) throw new UsageError('--id: expected up to 64 letters, digits, "_", "." and "-"');

  const name = await ask({ message: 'Its name', usual: id.charAt(0).toUpperCase() + id.slice(1) });
  const timezone = await ask({
    message: 'Its time zone',
    usual: canonicalZone(Intl.DateTimeFormat().resolvedOptions().timeZone) ?? 'UTC',
    isValid: (zone) => canonicalZone(zone) !== undefined,
  });

  const variables: Plan['variables'] = {};
  const prefix = /^[a-z]\w*$/i.test(id) && !/^onduty/i.test(id) ? `${id}_` : '';
  const variableFor = (...words: string[]) =>
    (prefix + words.join('_')).replace(/(?<=[a-z])(?=[A-Z])/g, '_').toUpperCase();
  const reference = async (message: string, ...words: string[]) => {
    const variable = variableFor(...words);
    variables[variable] = await ask({ message, variable, usual: '' });
    return `\${${variable}}`;
  };
  const modelKey = async ({ isOwnServer: isOptional }: Preset) => {
    const variable = variableFor('model', 'key');
    const key = await ask({ message: 'Its API key', variable, usual: '', isOptional });
    if (isOptional && key === '' && !process.env[variable]) return undefined;
    variables[variable] = key;
    return `\${${variable}}`;
  };

  const platform = await choose(
    ask,
    'platform',
    'The chat that your team uses',
    PLATFORMS,
    given.platform,
  );
  const channels = platform && { [platform.name]: await accountOn(platform, ask, reference) };

  const chosen = given.model ?? (given.baseUrl === undefined ? undefined : 'other');
  const preset = await choose(ask, 'model', 'The model (reminders need none)', MODELS, chosen);
  if (!preset && (given.baseUrl ?? given.modelName) !== undefined) {
    throw new UsageError('--base-url and --model-name need a --model');
  }
  const model = preset && {
    provider: preset.provider,
    baseUrl: await baseUrlOf(preset, ask, given.baseUrl),
    model: given.modelName ?? (await ask({ message: "The model's name", usual: preset.model })),
    apiKey: await modelKey(preset),
    ...preset.settings,
  };

  const program = await choose(
    ask,
    'executor',
    'A program to hand work to',
    EXECUTORS,
    given.executor,
  );
  const executors =
    program &&
    executorsWith(
      program,
      await reference('Its API key', program.key, 'key'),
      await workspaceFor(ask),
    );

  const tool = await toolFor(ask, preset, given.tool);
  const tools = tool && toolsOver(tool.folder);
  const config = { name, timezone, manager: 'boss', channels, model, executors, tools };
  return { id, config, variables, tool };
}

async function workspaceFor(ask: AskQuestion): Promise<string | undefined> {
  const folder = await ask({ message: 'The git repository that it works in', usual: NONE });
  if (folder === NONE) return undefined;
  return folder.startsWith('~') ? folder : resolve(folder);
}

/** Only a model can use one. */
async function toolFor(ask: AskQuestion, model: Preset | undefined, given: string | undefined) {
  const chosen = given ?? (model ? undefined : NONE);
  const preset = await choose(ask, 'tool', 'A tool to look things up with', TOOLS, chosen);
  if (!preset) return undefined;
  if (!model) throw new UsageError('--tool needs a --model');
  const folder = await ask({
    message: 'The folder, which every member can ask about',
    usual: 'documents',
  });
  return { folder: resolve(folder.replace(/^~(?=\/|$)/, homedir())), install: preset.install };
}

async function baseUrlOf(preset: Preset, ask: AskQuestion, given: string | undefined) {
  const isValid = (url: string) => /^https?:\/\//i.test(url) && URL.canParse(url);
  if (given !== undefined && !isValid(given)) {
    throw new UsageError('--base-url: expected a URL such as http://127.0.0.1:8080/v1');
  }
  if (given !== undefined || !preset.isOwnServer) return given ?? preset.baseUrl;
  return ask({ message: 'Its base URL', usual: preset.baseUrl, isValid });
}

async function choose<Option extends { name: string; title: string }>(
  ask: AskQuestion,
  flag: string,
  message: string,
  options: Option[],
  given: string | undefined,
): Promise<Option | undefined> {
  const choices = [
    ...options.map(({ name, title }) => ({ value: name, name: title })),
    { value: NONE, name: 'None for now' },
  ];
  const chosen = given ?? (await ask({ message, choices, usual: NONE }));
  if (!choices.some(({ value }) => value === chosen)) {
    throw new UsageError(
      `--${flag}: expected one of ${choices.map(({ value }) => value).join(', ')}`,
    );
  }
  return options.find(({ name }) => name === chosen);
}

async function accountOn(
  { name, modes, settings }: ChatPlatform,
  ask: AskQuestion,
  reference: (message: string, ...words: string[]) => Promise<string>,
): Promise<Record<string, string>> {
  const titles = {
    connection: 'Over a connection that Onduty opens (needs no public URL)',
    webhook: 'By webhook, at a public URL',
  };
  const [usual = 'webhook'] = modes;
  const choices = modes.map((mode) => ({ value: mode, name: titles[mode] }));
  const mode =
    modes.length > 1 ? await ask({ message: 'How messages come in', choices, usual }) : usual;

  const account: Record<string, string> = { mode };
  for (const [key, { needed, description }] of Object.entries(settings)) {
    if (needed === 'always' || needed === mode)
      account[key] = await reference(description, name, key);
  }
  return account;
}
