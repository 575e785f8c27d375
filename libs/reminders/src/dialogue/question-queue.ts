import { DAY_MS } from '@onduty/kernel';
import { MAX_OPEN_QUESTIONS, type Question } from './state.js';

export interface OpenQuestion {
  question: Question;
  /** Why it is being asked. Said once, and not stored. */
  because?: string;
}

/** The open questions. Those of this burst go ahead of the older ones. */
export class QuestionQueue {
  private raised: OpenQuestion[] = [];
  private carried: OpenQuestion[];
  /** The one that the person has already seen. */
  private readonly asked: OpenQuestion | undefined;
  private repeats = false;

  constructor(stored: Question[], now: number) {
    this.carried = stored
      .filter(({ askedAt }) => now - Date.parse(askedAt) < DAY_MS)
      .map((question) => ({ question }));
    this.asked = this.carried.find(({ question }) => question === stored[0]);
  }

  /** The question that the next words would answer. */
  get current(): Question | undefined {
    const seen = this.carried[0] === this.asked ? this.asked : undefined;
    return (this.raised.at(-1) ?? seen)?.question;
  }

  get raisedAny(): boolean {
    return this.raised.length > 0;
  }

  raise(question: Question, because?: string): void {
    this.raised.push({ question, because });
  }

  askAgain(): void {
    this.repeats = true;
  }

  close(settled: Question): void {
    this.raised = this.raised.filter(({ question }) => question !== settled);
    this.carried = this.carried.filter(({ question }) => question !== settled);
  }

  /** `refresh` updates a question that the person has not seen, or drops it as moot. */
  settle(refresh: (question: Question) => Question | undefined): {
    toAsk?: OpenQuestion;
    kept: Question[];
    dropped: Question[];
  } {
    const waiting = [...this.raised, ...this.carried];
    const isSeen = waiting[0] === this.asked && !this.repeats;
    const remaining = isSeen
      ? waiting
      : waiting.flatMap((open) => {
          const question = refresh(open.question);
          return question ? [{ ...open, question }] : [];
        });
    const questions = remaining.map(({ question }) => question);
    return {
      toAsk: isSeen ? undefined : remaining[0],
      kept: questions.slice(0, MAX_OPEN_QUESTIONS),
      dropped: questions.slice(MAX_OPEN_QUESTIONS),
    };
  }
}
