import {
  allowEntry,
  GitHubPart,
  isRecord,
  OwnPart,
  parseJson,
  sourceFor,
  type Source,
} from '@onduty/kernel';
import { z } from 'zod';
import { pool } from './executors.js';
import { HINTS } from './hints.js';
import { oneForm, RUNNERS } from './runners.js';
import { checkCredentials, sandbox } from './sandbox.js';
import { template, token, url } from './secrets.js';
import { expecting, section } from './section.js';
import { key, listOf, oneOf, paragraph, scalar, text } from './values.js';

/** An entry of an allow-list. */
export const allowedHost = scalar(
  'a host such as example.com or *.example.com, or an address, with no port or path',
  allowEntry,
);

const repo = scalar('a repository such as acme/shop', (typed) => {
  const linked = sourceFor(/^https?:/i.test(typed) ? typed : `https://github.com/${typed}`);
  return linked?.kind === 'github' ? linked.repo : undefined;
});

function someOf<Option extends string>(options: Option[], usual: Option[]) {
  return listOf(oneOf(options))
    .refine((list) => list.length > 0, `expected one or more of ${options.join(', ')}`)
    .transform((list) => [...new Set(list)])
    .prefault(usual);
}

export const SECRET_NAME = /(key|token|secret|pass(word|wd)?|credentials?|authorization|cookie)$/i;

/** A header or a variable that is named as a secret may not hold the secret itself. */
function checkSecrets(given: Record<string, string>, context: z.RefinementCtx, ...path: string[]) {
  for (const [name, value] of Object.entries(given)) {
    if (!SECRET_NAME.test(name) || value.includes('${')) continue;
    const message =
      'expected a reference such as "${API_TOKEN}". Put the secret itself in that environment variable';
    context.addIssue({ code: 'custom', path: [...path, name], message });
  }
}

const command = RUNNERS.command.command;
const env = RUNNERS.command.env.unwrap().superRefine(checkSecrets);
export const mcpServer = RUNNERS.agent.mcp.unwrap().valueType.superRefine((server, context) => {
  if ('url' in server) checkSecrets(server.headers, context, 'headers');
  else checkSecrets(server.env, context, 'env');
});

const headerName = z.string().regex(/^[\w-]+$/, 'expected the name of an HTTP header');
const headers = z
  .record(headerName, template, expecting('indented "Name: value" lines'))
  .superRefine(checkSecrets);

const fetched = { url, headers: headers.optional() };

const path = text.optional();
const itemPaths = section({ path, id: path, title: path, url: path, at: path, detail: path });
const picked = {
  items: z
    .preprocess((typed) => (typeof typed === 'string' ? { path: typed } : typed), itemPaths)
    .register(HINTS, { forms: [text, itemPaths] })
    .optional(),
  figures: z
    .record(text, text, expecting('indented "label: path" lines'))
    .refine((figures) => Object.keys(figures).length > 0, 'expected at least one figure')
    .optional(),
};

/** Every value in the file is read as text, so numbers and booleans need JSON in quotes. */
export const toolArguments = z
  .preprocess(
    (typed) => (typeof typed === 'string' ? (parseJson(typed, z.unknown()) ?? typed) : typed),
    z.record(z.string(), z.unknown(), expecting('indented "name: value" lines, or JSON in quotes')),
  )
  .register(HINTS, { forms: [text, z.record(z.string(), z.unknown())] });

const placed = { pool: pool.optional(), sandbox: sandbox.optional() };

function ofKind<Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) {
  return section({ kind: oneOf([kind]), ...shape });
}

const KINDS: Record<Source['kind'], z.ZodType<Source>> = {
  github: ofKind('github', {
    repo,
    include: someOf(GitHubPart.options, ['issues', 'pulls']),
    reviewer: text.transform((login) => login.replace(/^@/, '')).optional(),
    token: token.optional(),
    apiUrl: url.optional(),
  }).refine(({ include, reviewer, token }) => !include.includes('reviews') || (reviewer ?? token), {
    path: ['reviewer'],
    error: 'is missing; review requests need a GitHub login here, or a token',
  }),
  slack: ofKind('slack', { channel: text.transform((name) => name.replace(/^#/, '')) }),
  feed: ofKind('feed', fetched),
  page: ofKind('page', { ...fetched, select: text.optional() }),
  json: ofKind('json', { ...fetched, ...picked }),
  command: ofKind('command', { command, env: env.optional(), ...placed }).superRefine(
    (typed, context) => checkCredentials(typed.sandbox, [typed.env ?? {}], context),
  ),
  mcp: ofKind('mcp', {
    server: mcpServer,
    tool: text,
    arguments: toolArguments.optional(),
    ...picked,
    ...placed,
  }).superRefine((typed, context) => {
    if ('env' in typed.server) return checkCredentials(typed.sandbox, [typed.server.env], context);
    const message = 'is only for a server that has a command; one with a url runs no program here';
    for (const key of Object.keys(placed)) {
      if (key in typed) context.addIssue({ code: 'custom', path: [key], message });
    }
  }),
  task: ofKind('task', { executor: key, goal: paragraph }),
  chat: ofKind('chat', { group: text.optional() }),
  own: ofKind('own', { include: someOf(OwnPart.options, OwnPart.options) }),
};

const kind = oneOf(Object.keys(KINDS) as Source['kind'][]);

/** Fails, with what is wrong with the kind. */
const ofNoKind = z
  .object({ kind }, expecting('indented "key: value" lines, starting with the kind of source'))
  .pipe(z.never());

export const source = oneForm<Source>(Object.values(KINDS), (typed) => {
  const { data } = kind.safeParse(isRecord(typed) ? typed.kind : undefined);
  return data === undefined ? ofNoKind : KINDS[data];
});
