import type { News } from '@onduty/conversations';
import {
  Fields,
  Malformed,
  parseJson,
  type Action,
  type Employee,
  type Found,
} from '@onduty/kernel';
import {
  defanged,
  leadsElsewhere,
  linksIn,
  literally,
  wholeAddressesIn,
  withLinksFrom,
} from '@onduty/text';
import type { Trigger } from '../turns/trigger.js';
import { contextOf } from './context.js';
import type { Proposal } from './proposal.js';

/** A look-up's result, with the arguments that the model gave it. */
export type Result = Found & { arguments: string };

/** What a turn has read besides the talk: its look-ups' and steps' results, and what its messages quote. */
export function evidenceOf({ messages, review }: Trigger, results: Result[]): string[] {
  const quotes = messages.flatMap(({ data }) => data.forwarded ?? data.quoted?.text ?? []);
  const reports = review?.summary.steps.flatMap(({ result }) => result ?? []) ?? [];
  return [...quotes, ...reports, ...results.flatMap(({ data }) => stringsIn(data))];
}

/** Planted text can ask for private words in a link, so after it a link can only be copied. */
export function withCopiedLinks(
  proposal: Proposal,
  turn: { state: Employee; trigger: Trigger; system: string; found: Result[] },
  now: number,
): Proposal {
  const { state, trigger, system, found } = turn;
  if (!trigger.turn.outsideText) return proposal;
  const shown = stringsIn(contextOf(state, trigger, now));
  const source = [system, ...shown, ...found.map(withoutEchoes)].join('\n');
  // Nobody can check what was read in a picture, such as the host in an error.
  const sawPicture = found.some(({ images }) => images !== undefined);

  const checked = (key: string, value: unknown) => {
    if (typeof value !== 'string') return value;
    const words = withLinksFrom(
      sawPicture && key === 'content' ? defanged(value, source) : value,
      source,
    );
    if (words !== undefined) return words;
    throw new Malformed(
      'Use no link, host or file name unless you were shown it, letter for letter. To mention any other, write "[.]" for each of its dots.',
    );
  };
  const actions = JSON.parse(JSON.stringify(proposal.actions, checked)) as Proposal['actions'];
  return { ...proposal, actions };
}

/** A link that the model made up does not become a source's by coming back in a result. */
function withoutEchoes({ data, arguments: given }: Result): string {
  const own = stringsIn(parseJson(given, Fields)).flatMap(wholeAddressesIn);
  return own.reduce(
    (text, link) => text.replace(new RegExp(literally(link), 'gi'), ' '),
    stringsIn(data).join('\n'),
  );
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Of news, only an item's own link is repeated, so that words planted in it send nobody anywhere. */
export function checkNewsLinks(news: News[], actions: Action[]): void {
  const items = news.flatMap((one) => one.items);
  const links = new Set(items.flatMap(({ url = '' }) => linksIn(url)));
  const shown = [...news.map(({ from }) => ({ title: from })), ...items];

  for (const action of actions) {
    if (action.type !== 'SEND_MESSAGE') continue;
    const copied = linksIn(action.content).filter((link) => links.has(link));
    const rest = copied
      .sort((a, b) => b.length - a.length)
      .reduce((text, link) => text.replace(link, ' '), action.content);
    if (leadsElsewhere(rest, shown))
      throw new Malformed('Use no link or host but an item\'s "url".');
  }
}
