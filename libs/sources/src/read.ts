import type { Source } from '@onduty/events';
import { Unreadable, whyUnread } from './failure.js';
import type {
  Diary,
  Failed,
  Found,
  Period,
  Position,
  Reading,
  Reason,
  Rechecked,
  SourceContext,
} from './source.js';

/** Never throws. An answer that is not what the source should give is a failure, not an empty list. */
export async function readSource(
  source: Source,
  position: Position,
  context: SourceContext,
): Promise<Reading> {
  try {
    context.signal.throwIfAborted();
    return successOf(await read(source, position, context), context);
  } catch (error) {
    return failureOf(error, context);
  }
}

/** Each kind's libraries are loaded when it is first read. */
async function read(source: Source, position: Position, context: SourceContext): Promise<Found> {
  switch (source.kind) {
    case 'github':
      return (await import('./github/read.js')).readGitHub(source, position, context);
    case 'slack':
      return (await import('./slack/read.js')).readSlack(source, position, context);
    case 'feed':
      return (await import('./web/feed.js')).readFeed(source, position, context);
    case 'page':
      return (await import('./web/page.js')).readPage(source, position, context);
    case 'json':
      return (await import('./web/json.js')).readJson(source, position, context);
    case 'command':
      return (await import('./programs/command.js')).readCommand(source, context);
    case 'mcp':
      return (await import('./programs/mcp.js')).readTool(source, position, context);
    case 'task':
    case 'own':
      throw new Unreadable({
        en: `a source of kind ${source.kind} is read from the employee's state`,
        zh: `${source.kind} 类型的来源要从员工的状态里读取`,
      });
  }
}

/** How items that have a state stand now. Never throws, and answers for every id. */
export async function recheck(
  source: Source,
  ids: readonly string[],
  context: SourceContext,
): Promise<Map<string, Rechecked>> {
  const unconfirmed = new Map<string, Rechecked>(ids.map((id) => [id, 'unconfirmed']));
  if (source.kind !== 'github' || ids.length === 0) return unconfirmed;
  try {
    const { recheckGitHub } = await import('./github/recheck.js');
    return new Map([...unconfirmed, ...(await recheckGitHub(source, ids, context))]);
  } catch {
    return unconfirmed;
  }
}

/** The meetings that overlap a period, earliest first. Never throws. */
export async function readDiary(
  url: string,
  period: Period,
  context: SourceContext,
): Promise<Diary> {
  try {
    const { fetchDiary } = await import('./diary/read.js');
    return successOf(await fetchDiary(url, period, context), context);
  } catch (error) {
    return failureOf(error, context);
  }
}

function successOf<Read extends { incomplete?: Reason }>(
  { incomplete, ...found }: Read,
  { language = 'en' }: SourceContext,
) {
  return { ok: true as const, ...found, incomplete: incomplete?.[language] };
}

function failureOf(error: unknown, { signal, language = 'en' }: SourceContext): Failed {
  const retryAfterMs = error instanceof Unreadable ? error.retryAfterMs : undefined;
  return { ok: false, reason: whyUnread(error, signal)[language], retryAfterMs };
}
