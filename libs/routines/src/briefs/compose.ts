import { DAY_MS, type EventData, type Party } from '@onduty/kernel';
import { asPlainText, clip } from '@onduty/text';
import { localTime } from '@onduty/time';
import { markOf } from '../bookmarks.js';
import type { CutReason } from '../events.js';
import { messages } from '../messages/index.js';
import type { RunContext, RunMessages } from '../processor/context.js';
import type { Account, Entry } from './account.js';

/** For each source. */
const MAX_WAITING_LINES = 10;
const CHARACTERS = { waiting: 160, detail: 200, problem: 200 };

export type Draft = Omit<EventData<'run.drafted'>, 'routine' | 'runId'>;

/** The whole message is put together here. A model's part in it is a line for an item, at most. */
export function draftOf(
  context: RunContext,
  reader: Party,
  accounts: Account[],
  now: number,
): Draft {
  const marks = (entriesOf: (account: Account) => Entry[]) =>
    accounts.flatMap((one) =>
      entriesOf(one).map(({ item }) => ({ ...markOf(item), source: one.name })),
    );
  const text = textOf(context, reader, accounts, now);
  return {
    text,
    reported: marks(({ reported }) => reported),
    folded: text === undefined ? [] : marks(({ folded }) => folded),
    cuts: accounts.flatMap(({ name, cuts }) => cuts.map((cut) => ({ ...cut, source: name }))),
  };
}

function textOf(context: RunContext, { recipient }: Party, accounts: Account[], now: number) {
  const { routine, run } = context;
  const say = messages[recipient.language].run;
  const dateAt = (at: number) => Date.parse(localTime(at, recipient.zone).date);
  const dayOf = (since: number) => (dateAt(now) - dateAt(since)) / DAY_MS + 1;

  const closing = [...omissions(context, accounts, say), ...failures(context, accounts, say)];
  const hasNews = closing.length > 0 || accounts.some(({ reported }) => reported.length > 0);
  // What is only still waiting is worth saying once a day.
  const isFirstToday = routine.deliveredAt === undefined || dayOf(routine.deliveredAt) > 1;
  const reminds = isFirstToday && accounts.some(({ folded }) => folded.length > 0);
  const isDry = run.trigger === 'dry_run';
  if (!hasNews && !reminds && !isDry && run.spec.preferences.whenQuiet !== 'say') return undefined;

  const title = asPlainText(run.spec.title ?? routine.name);
  const sections = sectionsOf(run.picks, accounts, say, dayOf);
  const last = routine.history.findLast(({ outcome }) =>
    ['delivered', 'silent', 'maybe_posted'].includes(outcome),
  );
  return [
    `**${isDry ? say.dryRun({ title }) : title}**`,
    ...(last?.outcome === 'maybe_posted' && sections.length > 0 ? [say.mayRepeat()] : []),
    ...sections,
    ...(closing.length > 0 ? [closing.join('\n')] : []),
    ...(sections.length + closing.length === 0 ? [say.nothingNew()] : []),
  ].join('\n\n');
}

/** A model's choice is one list, in its order. Whatever it has not ranked goes under its source. */
function sectionsOf(
  picks: RunContext['run']['picks'] = [],
  accounts: Account[],
  say: RunMessages,
  dayOf: (since: number) => number,
): string[] {
  const namesSources = accounts.length > 1;
  const ranked = picks.flatMap(({ source, id }) => {
    const account = accounts.find(({ name }) => name === source);
    const entry = account?.reported.find(({ item }) => item.id === id);
    return account && entry ? { account, entry } : [];
  });
  const first = ranked.map(({ account, entry }) =>
    newsLine(account, entry, say, namesSources ? account.name : undefined),
  );
  const others = accounts.map((account) => {
    const lines = [
      ...account.reported
        .filter((entry) => !ranked.some((one) => one.entry === entry))
        .map((entry) => newsLine(account, entry, say)),
      ...waitingLines(account, say, dayOf),
    ];
    return namesSources && lines.length > 0
      ? [`**${asPlainText(account.name)}**`, ...lines]
      : lines;
  });
  return [first, ...others].filter((lines) => lines.length > 0).map((lines) => lines.join('\n'));
}

function bullet(words: string, { item: { url } }: Entry): string {
  return `- ${asPlainText(words)}${url === undefined ? '' : ` ${url.replaceAll('](', ']%28')}`}`;
}

function newsLine({ source }: Account, entry: Entry, say: RunMessages, from?: string): string {
  const { item, line, reportedAt } = entry;
  // A page's title is always the same, and its detail is what has changed.
  const detail =
    source.kind === 'page' && item.detail ? `: ${clip(item.detail, CHARACTERS.detail)}` : '';
  const words = line ?? `${item.title}${detail}`;
  const notes = [from, reportedAt !== undefined && say.changed()].filter(Boolean).join(', ');
  return bullet(notes ? `${words} (${notes})` : words, entry);
}

function waitingLines({ folded }: Account, say: RunMessages, dayOf: (since: number) => number) {
  const waiting = folded.slice(0, MAX_WAITING_LINES).map((entry) => {
    const title = clip(entry.item.title, CHARACTERS.waiting);
    return bullet(`${title}: ${say.stillWaiting({ day: dayOf(entry.reportedAt ?? 0) })}`, entry);
  });
  const more = folded.length - waiting.length;
  return [...waiting, ...(more > 0 ? [say.moreWaiting({ count: more })] : [])];
}

function countCuts(cuts: { reason: CutReason }[], reason: CutReason): number {
  return cuts.filter((cut) => cut.reason === reason).length;
}

/** A model can be talked into leaving everything out, so that it did is always said. */
function omissions({ run }: RunContext, accounts: Account[], say: RunMessages): string[] {
  const cuts = [...run.readings.values(), ...accounts].flatMap((part) => part.cuts);
  const [notChosen, noRoom] = [countCuts(cuts, 'not_chosen'), countCuts(cuts, 'length')];
  return [
    ...(noRoom > 0 ? [say.more({ count: noRoom })] : []),
    ...(notChosen > 0 ? [say.notChosen({ count: notChosen })] : []),
  ];
}

function failures({ run }: RunContext, accounts: Account[], say: RunMessages): string[] {
  return accounts.flatMap(({ name, cuts }) => {
    const { problem, progress } = run.readings.get(name) ?? {};
    const why = asPlainText(clip(problem ?? '', CHARACTERS.problem)).replace(/[.。]$/, '');
    const unconfirmed = countCuts(cuts, 'unconfirmed');
    return [
      ...(problem === undefined
        ? []
        : [(progress ? say.partlyRead : say.unread)({ source: name, why })]),
      ...(unconfirmed > 0 ? [say.unconfirmed({ source: name, count: unconfirmed })] : []),
    ];
  });
}
