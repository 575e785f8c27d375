import { parentPort, workerData } from 'node:worker_threads';
import { Readability } from '@mozilla/readability';
import { convert } from 'html-to-text';
import { parseHTML } from 'linkedom';
import { parse, serialize } from 'parse5';
import type { Article } from './article.js';
import { wordsOnly } from './html.js';

// linkedom does not supply the tags that a page may leave out, such as <body>.
const html = serialize(parse(workerData as string));
const { document } = parseHTML(html) as { document: ConstructorParameters<typeof Readability>[0] };
const found = new Readability(document).parse();

const article: Article = {
  title: found?.title ?? undefined,
  text: convert(found?.content ?? '', wordsOnly())
    .replace(/\n{3,}/g, '\n\n')
    .trim(),
};
parentPort?.postMessage(article);
