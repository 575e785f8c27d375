import { isLastPacedTurn, nextPacedTurn, pacedGapEnds } from '@onduty/budgets';
import type { NewsEvent, NewsItem } from '@onduty/conversations';
import {
  following,
  isSameConversation,
  type Employee,
  type LogEvent,
  type Tick,
} from '@onduty/kernel';
import { asPlainText, clip } from '@onduty/text';
import { messages } from '../messages/index.js';
import type { DecisionData, Reading } from './trigger.js';

const MAX_MERGED = 500;
const MAX_NEWS_LISTED = 20;

/** When the next turn about news may start. It waits for a pause to end, and for the one before. */
export function newsAt(state: Employee): number | undefined {
  const { news, newsTurn } = state.inbox;
  if (news.size === 0 || newsTurn !== undefined || state.governance.paused) return undefined;
  return state.config.model && !meetingIn(state) ? pacedGapEnds(state) : 0;
}

function meetingIn({ inbox }: Employee) {
  return [...inbox.news.values()].find((event) => event.type === 'meeting.near');
}

/** A meeting that is near goes first, and alone. Else the oldest news takes all for the same place. */
export function readNews(state: Employee, oldest: NewsEvent, tick: Tick): Reading {
  const meeting = meetingIn(state);
  if (meeting && tick.now >= Date.parse(meeting.data.startsAt)) {
    return { events: [passOver(meeting, 'The meeting has begun', tick)] };
  }
  if (meeting) return turnAbout(state, meeting, [meeting], tick);

  const news = [...state.inbox.news.values()]
    .filter(({ data }) => isSameConversation(data.to.address, oldest.data.to.address))
    .filter(({ data }) => data.to.address.thread === oldest.data.to.address.thread)
    .slice(0, MAX_MERGED);
  return turnAbout(state, oldest, news, tick);
}

function turnAbout(state: Employee, oldest: NewsEvent, news: NewsEvent[], tick: Tick): Reading {
  const settled = listing(oldest, news);

  // What cannot wait for a paced turn, or comes after the day's last, goes out as a plain list.
  if (!state.config.model || nextPacedTurn(state) > tick.now) {
    return { events: [following(oldest, tick)('decision.made', settled)] };
  }
  const limit = isLastPacedTurn(state, tick.now) ? 'unattended_turns' : undefined;
  return {
    events: [],
    trigger: {
      kind: 'news',
      cause: oldest,
      turn: settled.turn,
      settled: { ...settled, limit },
      messages: [],
      commitments: [],
      news: news.map(({ data }) => data),
    },
  };
}

export function setNewsAside(news: NewsEvent, reason: string, tick: Tick): LogEvent[] {
  const setAside = following(news, tick)('input.set_aside', { inputs: [news.id], reason });
  return [setAside, passOver(news, 'set aside', tick)];
}

function passOver(news: NewsEvent, reason: string, tick: Tick): LogEvent {
  return following(news, tick)('decision.made', {
    inputs: [news.id],
    by: 'rules',
    intent: 'news',
    decision: 'IGNORE',
    reason,
    actions: [],
  });
}

function listing({ type, data: { to } }: NewsEvent, news: NewsEvent[]) {
  const items = news.flatMap(({ data }) => data.items.map((item) => ({ from: data.from, item })));
  const listed = items.slice(0, MAX_NEWS_LISTED);
  const sections = [...new Set(listed.map(({ from }) => from))].map((source) => {
    const lines = listed.filter(({ from }) => from === source).map(({ item }) => lineOf(item));
    return [`**${asPlainText(source)}**`, ...lines].join('\n');
  });
  const more = items.length - listed.length;
  if (more > 0) sections.push(messages[to.recipient.language].moreNews({ count: more }));

  return {
    inputs: news.map(({ id }) => id),
    by: 'rules',
    intent: 'news',
    decision: 'REPLY',
    reason: 'Something happened elsewhere',
    actions: [{ type: 'SEND_MESSAGE', content: sections.join('\n\n') }],
    turn: {
      address: to.address,
      speaker: to.recipient,
      outsideText: true,
      timely: type === 'meeting.near' || undefined,
    },
  } satisfies DecisionData;
}

function lineOf({ title, url }: NewsItem): string {
  const words = `- ${asPlainText(clip(title, 200))}`;
  return url === undefined ? words : `${words} ${url}`;
}
