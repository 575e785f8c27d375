import type { Span } from '@onduty/time';
import { oneOf, regex } from '../requests/pattern.js';
import { Phrase } from '../requests/phrase.js';
import type { Places } from './request.js';

/** Chinese follows a link with no space, so a link ends where ASCII does. */
const LINK = /https?:\/\/[!#-;=?-_a-z~]+/gi;
const CLOSING_PUNCTUATION = ".,;:!?'";
const REPO = /(?<![\w./~@-])[a-z\d][a-z\d-]{0,38}\/[\w.-]{0,99}[\w-](?![\w/-]|\.\w)/gi;
/** A date, a file, or two words with "or" between them. */
const NOT_A_REPO = regex`^${oneOf`
  \d+/\d+, (?:src|docs|libs?|apps?|tests?)/.+, .+\.(?:md|txt|ts|json|ya?ml|log), and/or, ci/cd, a/b,
  (?:issues?|prs?|bugs?|tasks?)/\w+, (?:asia|europe|america|africa|australia|pacific)/\w+`}$`;
const REFERENCE = regex`${oneOf`
  \b(?:this|that|the|our) (?:repo|repository|project|page|feed|site|blog|link|url)\b,
  (?:[这那]个?|该|本|我们的?) ?(?:仓库|倉庫|代码库|项目|repo|网页|页面|网站|博客|链接|订阅源|rss)`}`;

const TO_A_REPO = /repo|仓库|倉庫|代码库/;

/** The links and repositories in any message. */
export function readPlaces(text: string): Places {
  return placesIn(Phrase.of(text));
}

export function placesIn(phrase: Phrase): Places & { spans: Span[] } {
  const links = Array.from(phrase.text.matchAll(LINK), ({ 0: link, index }) => ({
    start: index,
    end: index + withoutPunctuation(link).length,
  }));
  const repos = Array.from(blankOut(phrase.text, links).matchAll(REPO))
    .filter(([repo]) => !NOT_A_REPO.test(repo.toLowerCase()))
    .map(({ 0: repo, index }) => ({ start: index, end: index + repo.length }));

  const spans = [...links, ...repos];
  const quote = (some: Span[]) => [
    ...new Set(some.map(({ start, end }) => phrase.text.slice(start, end))),
  ];
  const reference = spans.length === 0 ? REFERENCE.exec(phrase.folded)?.[0] : undefined;
  const refersBack = reference !== undefined && (TO_A_REPO.test(reference) ? 'repo' : 'link');
  return { urls: quote(links), repos: quote(repos), refersBack, spans };
}

export function namesPlace({ urls, repos, refersBack }: Places): boolean {
  return urls.length > 0 || repos.length > 0 || refersBack !== false;
}

/** Hides the spans from a grammar, with every offset unchanged. */
export function blankOut(text: string, spans: Span[]): string {
  const units = text.split('');
  for (const { start, end } of spans) units.fill('x', start, end);
  return units.join('');
}

function withoutPunctuation(link: string): string {
  const stray = link.includes('(') ? CLOSING_PUNCTUATION : `${CLOSING_PUNCTUATION})`;
  let end = link.length;
  while (end > 0 && stray.includes(link.charAt(end - 1))) end--;
  return link.slice(0, end);
}
