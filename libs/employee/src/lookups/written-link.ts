import { webUrl } from '@onduty/kernel';
import { linksIn, literally } from '@onduty/text';

/** A link may go on here, or the sentence may: Chinese puts no space after one. */
const POSSIBLE_END = /[.,;:!?*_]?(?:\P{ASCII}|[('[]|$)/gu;
/** The choice among them is all that a model can add to a link, so there are few. */
const MOST_ENDS = 24;

/** Whether a text has this link, to the letter as far as its server can tell. */
export function hasLink(text: string, url: URL): boolean {
  // A full stop mostly ends the sentence, but not in ".../Apple_Inc."
  const wanted = text.includes(url.href) ? [url.href, url.href.replace(/\.$/, '')] : [url.href];
  return linksIn(withScheme(text, url))
    .flatMap(readingsOf)
    .some((link) => wanted.includes(requestedBy(link)));
}

/** People leave it out, as in "example.com/pricing". */
function withScheme(text: string, { protocol, host }: URL): string {
  if (!host.includes('.')) return text;
  return text.replace(new RegExp(`(?<![\\w./@=-])(?=${literally(host)})`, 'gi'), `${protocol}//`);
}

function readingsOf(link: string): string[] {
  const ends = [...link.matchAll(POSSIBLE_END)].slice(0, MOST_ENDS);
  return [link, ...ends.map(({ index }) => link.slice(0, index))];
}

function requestedBy(link: string): string {
  return webUrl(link)?.href.split('#')[0] ?? '';
}
