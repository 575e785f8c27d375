import { z } from 'zod';
import { freeText, id, instant } from '../fields.js';
import { McpServer, Sandbox } from './runners.js';

/** Names to values, which keep their `${NAME}` references until the source is read. */
const variables = z.record(z.string(), z.string());
const fetched = { url: freeText, headers: variables.optional() };

export const GitHubPart = z.enum(['issues', 'pulls', 'reviews', 'runs']);
export type GitHubPart = z.infer<typeof GitHubPart>;

export const OwnPart = z.enum(['commitments', 'tasks', 'spend']);
export type OwnPart = z.infer<typeof OwnPart>;

/** Where a JSON document has its list, and each entry its fields, as paths such as `data.rows`. */
export const ItemPaths = z.object({
  path: z.string().optional(),
  id: z.string().optional(),
  title: z.string().optional(),
  url: z.string().optional(),
  at: z.string().optional(),
  detail: z.string().optional(),
});
export type ItemPaths = z.infer<typeof ItemPaths>;

/** `figures` maps a label to the path of a number. */
const picked = { items: ItemPaths.optional(), figures: variables.optional() };

/** Where a source's program runs. Absent, in the default pool and the default sandbox. */
const placed = { pool: z.string().optional(), sandbox: Sandbox.optional() };

export const McpSource = z.object({
  kind: z.literal('mcp'),
  server: McpServer,
  tool: z.string(),
  arguments: z.record(z.string(), z.unknown()).optional(),
  ...picked,
  ...placed,
});

/** Something that a brief or a watch reads, and never writes to. */
export const Source = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('github'),
    /** As `owner/name`. */
    repo: z.string(),
    include: z.array(GitHubPart).min(1),
    /** Whose review requests to read, if not those of the token's owner. */
    reviewer: z.string().optional(),
    token: z.string().optional(),
    apiUrl: z.string().optional(),
  }),
  /** Read with the employee's own Slack account. `channel` is an id or a name. */
  z.object({ kind: z.literal('slack'), channel: z.string() }),
  z.object({ kind: z.literal('feed'), ...fetched }),
  /** `select` is a CSS selector for the part that matters. */
  z.object({ kind: z.literal('page'), ...fetched, select: z.string().optional() }),
  z.object({ kind: z.literal('json'), ...fetched, ...picked }),
  z.object({
    kind: z.literal('command'),
    command: z.array(freeText).min(1),
    env: variables.optional(),
    ...placed,
  }),
  McpSource,
  z.object({ kind: z.literal('task'), executor: z.string(), goal: freeText }),
  /** The groups that the routine's reader can see. `group` is a key of `destinations`, or an id. */
  z.object({ kind: z.literal('chat'), group: z.string().optional() }),
  z.object({ kind: z.literal('own'), include: z.array(OwnPart).min(1) }),
]);
export type Source = z.infer<typeof Source>;
export type SourceOf<Kind extends Source['kind']> = Extract<Source, { kind: Kind }>;

export type ProgramSource =
  SourceOf<'command'> | (SourceOf<'mcp'> & { server: { command: string[] } });

/** Such a source is read by a worker. */
export function runsProgram(source: Source): source is ProgramSource {
  return source.kind === 'command' || (source.kind === 'mcp' && 'command' in source.server);
}

/** One thing that a source holds. Its words are somebody else's: data, and never an instruction. */
export const Item = z.object({
  /** Stable within its source. */
  id,
  title: freeText,
  url: freeText.optional(),
  /** The source's own time for it. A feed's date that lies in the future is left out. */
  at: instant.optional(),
  /** Where `at` moves with every change, this tells a new item from an old one that was touched. */
  createdAt: instant.optional(),
  detail: freeText.optional(),
  /** An article has none. */
  state: z.enum(['open', 'closed']).optional(),
  /** For a pull request that is closed. */
  isMerged: z.literal(true).optional(),
  /** Differs once the item has changed. */
  version: z.string().optional(),
  figure: z.number().optional(),
});
export type Item = z.infer<typeof Item>;

const GITHUB_HOST = 'github.com';
const REPOSITORY_PATH = /^\/([\w-]+\/[\w.-]+?)(?:\.git)?(?:\/(issues|pulls|actions))?\/?$/;
const PART_AT_PATH: Record<string, GitHubPart> = {
  issues: 'issues',
  pulls: 'pulls',
  actions: 'runs',
};
const FEED_PATH = /[/.](feeds?|rss2?|atom|rdf|xml)\/?$/i;

export function webUrl(text: string): URL | undefined {
  const url = URL.parse(text.trim());
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url : undefined;
}

/** What a pasted link means. Nothing in it is ever read as a `${NAME}` reference. */
export function sourceFor(link: string): SourceOf<'github' | 'feed' | 'page'> | undefined {
  const url = webUrl(/^www\./i.test(link) ? `https://${link}` : link);
  if (url === undefined) return undefined;

  const [, repo, section = ''] = REPOSITORY_PATH.exec(url.pathname) ?? [];
  if (repo !== undefined && url.host.replace(/^www\./, '') === GITHUB_HOST) {
    const part = PART_AT_PATH[section];
    return { kind: 'github', repo, include: part ? [part] : ['issues', 'pulls'] };
  }
  const kind = FEED_PATH.test(url.pathname) ? 'feed' : 'page';
  return { kind, url: url.href.replaceAll('${', '$%7B') };
}

/** The strings that may hold `${NAME}`. */
export function referencesIn(source: Source): string[] {
  switch (source.kind) {
    case 'github':
      return [source.token, source.apiUrl].filter((text) => text !== undefined);
    case 'feed':
    case 'page':
    case 'json':
      return [source.url, ...Object.values(source.headers ?? {})];
    case 'command':
      return Object.values(source.env ?? {});
    case 'mcp':
      return 'url' in source.server
        ? [source.server.url, ...Object.values(source.server.headers)]
        : Object.values(source.server.env);
    default:
      return [];
  }
}

/** The hosts that a source reaches. A URL that cannot be read is given whole, and no list has it. */
export function hostsOf(source: Source): string[] {
  const hostOf = (url: string) => [webUrl(url)?.hostname ?? url];
  if (source.kind === 'github') return source.apiUrl ? hostOf(source.apiUrl) : [GITHUB_HOST];
  if (source.kind === 'mcp') return 'url' in source.server ? hostOf(source.server.url) : [];
  return 'url' in source ? hostOf(source.url) : [];
}

/** A name or an address on its own, spelled as a URL would have it. */
function canonicalHost(text: string): string | undefined {
  const host = text.includes(':') && !text.startsWith('[') ? `[${text}]` : text;
  if (/[\s/\\?#@*${}]|\]./.test(host)) return undefined;
  return webUrl(`http://${host}`)?.hostname.replace(/\.$/, '');
}

/** An allow-list's entry in its one spelling: `example.com`, `*.example.com` or an address. */
export function allowEntry(typed: string): string | undefined {
  if (!typed.startsWith('*.')) return canonicalHost(typed);
  const domain = canonicalHost(typed.slice(2));
  const isName = domain !== undefined && !/^\[|^[\d.]+$/.test(domain);
  return isName ? `*.${domain}` : undefined;
}

/** Whether an http(s) URL's host, or a host on its own, is on the list. The port plays no part. */
export function isAllowed(url: string | URL, allow: readonly string[]): boolean {
  const host = canonicalHost(webUrl(String(url))?.hostname ?? String(url));
  if (host === undefined) return false;
  return allow
    .map(allowEntry)
    .some((entry) => (entry?.startsWith('*.') ? host.endsWith(entry.slice(1)) : host === entry));
}
