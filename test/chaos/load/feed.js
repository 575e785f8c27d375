import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough for faults to fall in the middle of a routine's run. */
const ANSWER_AFTER_MS = 1500;

/** A blog, which every employee's routine reads. */
export async function startFeed(now, host) {
  const articles = [];
  const server = createServer(async (_request, response) => {
    await sleep(ANSWER_AFTER_MS);
    const items = articles.slice(-50).map(({ title, date }) => {
      return `<item><title>${title}</title><guid>${title}</guid><pubDate>${date}</pubDate></item>`;
    });
    response.writeHead(200, { 'content-type': 'application/rss+xml' });
    response.end(
      `<rss version="2.0"><channel><title>Blog</title>${items.join('')}</channel></rss>`,
    );
  });
  await once(server.listen(0, host), 'listening');
  return {
    url: `http://${host}:${server.address().port}/feed.xml`,
    titles: () => articles.map(({ title }) => title),
    publish() {
      articles.push({ title: `Article${articles.length}`, date: new Date(now()).toUTCString() });
    },
  };
}
