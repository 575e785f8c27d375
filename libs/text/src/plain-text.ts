import { parse } from 'tldts';

/**
 * One line of somebody else's words, for a message in Markdown. Brackets become their full-width
 * twins, so that the words can be neither a link nor an image, and read the same on any channel.
 */
export function asPlainText(text: string): string {
  return text.replace(/\s+/g, ' ').trim().replace(/\]\(/g, ']（').replace(/\]:/g, ']：');
}

/** All but spaces, quotes, brackets, and the punctuation of Chinese. */
const IN_LINK = String.raw`[^\s<>"'\x60|()[\]\u2018-\u201f\u2014\u2026\u3000-\u303f\uff00-\uffef]`;
/** One link may hold another, as an archive's does, or only be followed by one. */
const NEXT_LINK = String.raw`(?<![/=])https?:\/\/`;
const LINK = new RegExp(
  String.raw`\b(?:https?:\/\/|www\.)(?:(?!${NEXT_LINK})${IN_LINK}|\(${IN_LINK}*\)|\[[\w:]*\]|'\b)+`,
  'gi',
);

/** The http and https links in a text, without the punctuation that ends a sentence after them. */
export function linksIn(text: string): string[] {
  const found = text.match(LINK) ?? [];
  return found.map((link) => link.replace(/(?<![.,;:!?*])[.,;:!?*]+$/, ''));
}

/** One thing that a model was shown. Its title and its link are sent without a model too. */
interface Shown {
  title: string;
  url?: string;
  detail?: string;
}

/** Chinese and Japanese put no space before a name, so their letters are not taken for its start. */
const LABEL = String.raw`(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{M}\p{N}_-])`;
const REST = String.raw`(?:[!#-&*+,./:;=?@^|~]|${LABEL})`;
const ADDRESS = new RegExp(
  String.raw`(?<!${LABEL})(?:(?:${LABEL}*:\/\/|mailto:)${REST}*|` +
    String.raw`(?<host>${LABEL}*(?:\.(?:${LABEL}+|中[国國]|公司|网络))+)(?:[/:?#]${REST}*)?)`,
  'giu',
);
/** Not in the public list, but they lead somewhere inside a company. */
const PRIVATE_SUFFIX = /^(test|example|invalid|local|localhost|internal|intranet|lan|corp)$/;

/** Whether a chat may make a link of it: "socket.io" and "10.0.0.5", but not "Node.js" or "v2.1". */
function isHost(name: string): boolean {
  if (/^www\.|\d(\.\d+){3}/.test(name)) return true;
  const endings = name.split('.').map((label) => /^(xn--[\w-]+|\p{L}*)/u.exec(label)?.[0] ?? '');
  return endings
    .slice(1)
    .some((ending) => PRIVATE_SUFFIX.test(ending) || parse(`a.${ending}`).isIcann === true);
}

function addressesIn(text: string): { whole: string; host?: string }[] {
  const visible = text.normalize('NFKC').replace(/\p{Cf}/gu, '');
  return [...visible.matchAll(ADDRESS)].flatMap(({ 0: found, groups }) => {
    const host = groups?.host?.toLowerCase();
    if (host !== undefined && !isHost(host)) return [];
    const whole =
      (host ?? '') + found.slice(host?.length).replace(/(?<![.,;:!?*_])[.,;:!?*_]+$/, '');
    return { whole, host };
  });
}

/**
 * Whether a model's words have a link that their items do not. Chats make a link even of a bare host.
 * Of an item's detail they may repeat a name such as "setup.py", but no address of a page.
 */
export function leadsElsewhere(words: string, items: Shown[]): boolean {
  // Once it is shown, "a**.com**" has no stars.
  const used = [words, words.replace(/[*`]/g, '')].flatMap(addressesIn);
  if (used.length === 0) return false;
  const given = new Set(
    items.flatMap(({ title, url = '', detail = '' }) => [
      ...addressesIn(`${title} ${url}`).map(({ whole }) => whole),
      ...addressesIn(`${title} ${detail}`).map(({ host }) => host),
      URL.parse(url)?.hostname,
    ]),
  );
  return used.some(({ whole }) => !given.has(whole));
}

/** Markdown reads an address from these, which `ADDRESS` may not see through an escape or an entity. */
const DESTINATION =
  /(?:\]\(|^ {0,3}\[[^\]\n]{1,999}\]:)\s{0,99}(<|\/\/|[^\s)\]]*[:&\\][^\s)\]]*)/gm;
const CLOSING_MARKS = /[.,;:!?*_)"'`，。；！？）”]{1,3}$/;

/** The addresses in a text, each with all its path. */
export function wholeAddressesIn(text: string): string[] {
  return addressesIn(text).map(({ whole }) => whole);
}

/**
 * The words, if each of their links is in `source` to the letter. A chat fetches a link to show its
 * preview, so words that touch one are parted from it, and cannot travel as a part of it.
 */
export function withLinksFrom(words: string, source: string): string | undefined {
  const isGiven = (link = '') => /^\w/.test(link) && source.includes(link);
  const destinations = [...words.matchAll(DESTINATION)].map(([, destination]) => destination);
  if (!destinations.every(isGiven) || leadsElsewhere(words, [{ title: source }])) return undefined;

  const cuts: number[] = [];
  let readTo = 0;
  for (const { 0: address, index } of words.matchAll(ADDRESS)) {
    if (index < readTo || addressesIn(address).length === 0) continue;
    if (address.startsWith('.') && /\S/.test(words.charAt(index - 1))) cuts.push(index);
    const [run = ''] = words.slice(index).split(/\s/, 1);
    const bare = run.replace(CLOSING_MARKS, '');
    const link =
      [bare, linksIn(run)[0]].find((one) => one && run.startsWith(one) && isGiven(one)) ?? address;
    const isClosed = words.endsWith('](', index) && run.startsWith(`${link})`);
    const takesWordsAlong = /[/?#]/.test(link) && link.length < bare.length && !isClosed;
    readTo = index + link.length;
    if (takesWordsAlong) cuts.push(readTo);
  }
  return [0, ...cuts].map((cut, index) => words.slice(cut, cuts[index])).join(' ');
}

/** The words, with each address that `source` lacks written as "a[.]com", of which no chat makes a link. */
export function defanged(words: string, source: string): string {
  const given = new Set(addressesIn(source).flatMap(({ whole, host }) => [whole, host]));
  return words.replace(ADDRESS, (address) =>
    wholeAddressesIn(address).every((whole) => given.has(whole))
      ? address
      : address.replace(/\.(?=[^.])|:(?=\/\/)/g, '[$&]'),
  );
}
