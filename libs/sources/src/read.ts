import type { Language, Source } from '@onduty/kernel';
import type {
  Diary,
  Period,
  Position,
  ReadFailure,
  Rechecked,
  SourceReading,
} from '@onduty/routines';
import { Unreadable, whyUnread } from './failure.js';
import { messages } from './messages/index.js';
import type { Found, Reason, SourceContext } from './source.js';

/** Never throws. An answer that is not what the source should give is a failure, not an empty list. */
export async function readSource(
  source: Source,
  position: Position,
  context: SourceContext,
): Promise<SourceReading> {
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
      return (await import('./programs/command.js')).readOutput(source, context);
    case 'mcp':
      return (await import('./programs/mcp.js')).readTool(source, position, context);
    case 'task':
    case 'chat':
    case 'own':
      throw new Unreadable((say) => say.readFromState({ kind: source.kind }));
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

function successOf<Read extends { incomplete?: Reason; unordered?: Reason }>(
  { incomplete, unordered, ...found }: Read,
  { language = 'en' }: SourceContext,
) {
  return {
    ok: true as const,
    ...found,
    incomplete: incomplete?.(messages[language]),
    unordered: unordered?.(messages[language]),
  };
}

/** For a worker whose reading cannot be sent back. */
export function overMaxPayload(language: Language): ReadFailure {
  return { ok: false, reason: messages[language].overMaxPayload() };
}

export function failureOf(error: unknown, { signal, language = 'en' }: SourceContext): ReadFailure {
  const retryAfterMs = error instanceof Unreadable ? error.retryAfterMs : undefined;
  return { ok: false, reason: whyUnread(error, signal)(messages[language]), retryAfterMs };
}
