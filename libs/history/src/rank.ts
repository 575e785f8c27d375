import { HOUR_MS } from '@onduty/kernel';
import { rarity, relevanceOf, type Matches } from '@onduty/text';
import type { HistoryScope } from './message.js';
import type { Cursor, Search } from './reads.js';

/** What the message of somebody whom the question names is multiplied by. */
const SPEAKER_LIFT = 2;
/** Their name is then mostly about who spoke, and less about what was said. */
const NAME_WEIGHT = 0.25;
/** An answer seldom repeats its question, so it gets a share of the score of what is near it. */
const SHARES = new Map([
  [-2, 0.2],
  [-1, 0.3],
  [1, 0.5],
  [2, 0.25],
]);
export const NEIGHBOURS = 2;
/** After a longer silence the talk is about something else. */
const NEAR_MS = HOUR_MS;
/** About how many older messages one search may fetch from the index. */
export const INDEX_BUDGET = 4000;

export interface Candidate extends Matches {
  scope: HistoryScope;
  cursor: Cursor;
}

/** The latest messages that a search may see, which stand for the rest. */
export interface Sample {
  latest: Candidate[];
  /** How many there are besides, at most. */
  older: number;
}

/** A match, among the messages before and after it. */
export interface Passage<Message> {
  messages: Message[];
  index: number;
}

/**
 * The sets of terms that few enough messages have for all of those to be fetched: a rare term
 * alone, and a common one together with others. What only common terms match is left to the sample.
 */
export function selectiveSets(terms: string[], { latest, older }: Sample): string[][] {
  if (older === 0) return [];
  const mostInSample = ((INDEX_BUDGET / terms.length) * latest.length) / older;
  const counts = new Map(terms.map((term) => [term, having(latest, term).length]));
  const rarestFirst = terms.toSorted((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0));

  return rarestFirst.flatMap((_, start) => {
    const set: string[] = [];
    let left = latest;
    for (const term of rarestFirst.slice(start)) {
      set.push(term);
      left = having(left, term);
      if (left.length <= mostInSample) return [set];
    }
    return [];
  });
}

function having(candidates: Candidate[], term: string): Candidate[] {
  return candidates.filter(({ matched }) => matched.includes(term));
}

/** Scores messages by BM25, on figures that come only from what the search may see. */
export class Ranking {
  private readonly weights: Map<string, number>;
  private readonly averageLength: number;
  private readonly periodWeight: number;

  constructor(
    private readonly search: Search,
    { latest, older }: Sample,
    private readonly candidates: Candidate[],
  ) {
    const total = latest.length + older;
    const weightOf = (has: (candidate: Candidate) => boolean) => {
      const estimate = (latest.filter(has).length * total) / latest.length;
      return rarity(Math.max(estimate, candidates.filter(has).length), total);
    };
    this.weights = new Map(
      search.terms.map((term) => {
        const share = search.named.terms.includes(term) ? NAME_WEIGHT : 1;
        return [term, share * weightOf(({ matched }) => matched.includes(term))];
      }),
    );
    this.averageLength = latest.reduce((sum, { length }) => sum + length, 1) / latest.length;
    this.periodWeight = weightOf((candidate) => this.isInPeriod(candidate));
  }

  /** The best candidates, each on its own. */
  matches(limit: number): Candidate[] {
    return this.best(
      this.candidates.map((message) => ({ message, score: this.scoreOf(message) })),
      limit,
    );
  }

  /** The best messages of the passages around those matches. */
  results<Message extends Candidate & { isRelayed: boolean }>(
    passages: Passage<Message>[],
  ): Message[] {
    const scored = new Map<string, { message: Message; score: number }>();
    for (const { messages, index } of passages) {
      const match = messages[index];
      if (!match) continue;
      const relevance = relevanceOf(match, this.weights, this.averageLength);
      for (const [place, message] of messages.entries()) {
        if (Math.abs(message.cursor[0] - match.cursor[0]) > NEAR_MS) continue;
        const key = message.cursor.join();
        const score = scored.get(key)?.score ?? this.scoreOf(message);
        // A brief or a forward answers nothing, and would bring outside text into a turn for no reason.
        const share = message.isRelayed ? 0 : (SHARES.get(place - index) ?? 0);
        scored.set(key, { message, score: score + relevance * share });
      }
    }
    return this.best([...scored.values()], this.search.limit);
  }

  private scoreOf(candidate: Candidate): number {
    const relevance = relevanceOf(candidate, this.weights, this.averageLength);
    return relevance + (this.isInPeriod(candidate) ? this.periodWeight : 0);
  }

  private isInPeriod({ cursor: [sentAt] }: Candidate): boolean {
    const { period } = this.search.named;
    return period !== undefined && sentAt >= period.from && sentAt < period.to;
  }

  /** Of two equals, the later comes first. */
  private best<Message extends Candidate>(
    scored: { message: Message; score: number }[],
    limit: number,
  ): Message[] {
    const { isSpeaker } = this.search.named;
    return scored
      .filter(({ score }) => score > 0)
      .map(({ message, score }) => ({
        message,
        score: isSpeaker(message.scope) ? score * SPEAKER_LIFT : score,
      }))
      .sort((a, b) => b.score - a.score || compareCursors(b.message.cursor, a.message.cursor))
      .slice(0, limit)
      .map(({ message }) => message);
  }
}

export function compareCursors(one: Cursor, other: Cursor): number {
  return one[0] - other[0] || one[1] - other[1] || one[2] - other[2];
}
