import { isUtf8 } from 'node:buffer';
import { parseIsolated, textOf, UnreadableFile } from '@onduty/documents';
import { LookupFailed } from '@onduty/kernel';
import { deadline } from '@onduty/net';
import { Unreadable, whyUnread } from '../failure.js';
import { checkStatus, decoded, SourceClient } from '../http/client.js';
import type { Fetched } from '../http/exchange.js';
import { messages } from '../messages/index.js';
import type { SourceContext } from '../source.js';
import type { Article } from './article.js';

const DOWNLOAD_SECONDS = 30;
const MAX_CHARACTERS = 1_000_000;
const ACCEPT = 'text/html, text/*;q=0.9, */*;q=0.8';
const ARTICLE_PARSER = new URL('../../dist/web/article.js', import.meta.url);

/** A failure is not outside text, so these leave out the host, which a redirect can choose. */
const REASONS = {
  ...messages.en,
  timeRanOut: () => `it did not arrive in ${DOWNLOAD_SECONDS} seconds`,
  http: {
    ...messages.en.http,
    notAllowed: () =>
      'it redirects to a host that is not on the allow-list. A member can send the link themselves',
    unresolved: () => "its host's name could not be resolved",
    privateAddress: () =>
      "it leads to a private address. The manager can add both the host's name and its address to fromChat.allow",
  },
};

/** What a link leads to, as text. It sends no credentials and no cookies. Throws `LookupFailed`. */
export async function readLink(
  url: string,
  context: Omit<SourceContext, 'env'> & { allow: readonly string[] },
): Promise<Article> {
  const download = deadline(context.signal, DOWNLOAD_SECONDS * 1000);
  try {
    // Somebody is waiting, so a rate limit is not waited out.
    const sleep = () => Promise.reject(new Error('no pause'));
    const client = new SourceClient(
      { url },
      { ...context, env: {}, signal: download.signal, sleep },
    );
    const answer = await client.request({ headers: { accept: ACCEPT } });
    download.release();
    return await contentOf(answer, context.signal);
  } catch (error) {
    if (context.signal.aborted) throw error;
    if (error instanceof UnreadableFile) throw new LookupFailed(error.message);
    throw new LookupFailed(`The link was not read: ${whyUnread(error, download.signal)(REASONS)}.`);
  } finally {
    download.release();
  }
}

async function contentOf(answer: Fetched, signal: AbortSignal): Promise<Article> {
  checkStatus(answer);
  const type = answer.headers['content-type'] ?? '';
  if (/^(text\/html|application\/xhtml)/i.test(type)) {
    // Older Chinese sites leave it to the browser's locale, and declare nothing.
    const html = decoded(answer, isUtf8(answer.bytes) ? 'UTF-8' : 'GB18030');
    const article = await parseIsolated<Article>(ARTICLE_PARSER, html, signal);
    if (article.text === '') throw new Unreadable((say) => say.page.needsBrowser());
    if (article.text.length > MAX_CHARACTERS)
      throw new Unreadable((say) => say.page.tooLong({ limit: MAX_CHARACTERS }));
    return article;
  }
  const declaresCharset = /^text\/[^;]*;\s*charset=/i.test(type);
  return {
    text: await textOf(declaresCharset ? Buffer.from(decoded(answer)) : answer.bytes, signal),
  };
}
