import type { Language } from '@onduty/events';
import { MAX_OPEN_REMINDERS, type RefusalRule } from '@onduty/policy';

/** Times arrive worded. `what` is the person's own description, and may be empty. */
export interface Phrases {
  willRemind(when: string, what: string): string;
  repeating(rule: string, first: string): string;
  moved(when: string, what: string): string;
  snoozed(when: string, what: string): string;
  willChase(every: string): string;
  done(what: string): string;
  doneForNow(what: string, next: string): string;
  cancelled(what: string): string;
  tooLate: string;
  andMore(count: number): string;
  reminder(what: string): string;
  chase(what: string): string;
  callOut(name: string, text: string): string;
  refusals: Record<RefusalRule, string>;
}

const en = (lead: string, what: string) => (what ? `${lead}: ${what}` : `${lead}.`);
const zh = (lead: string, what: string) => (what ? `${lead}：${what}` : `${lead}。`);

const EN_FAULT = 'Sorry, something went wrong on my side, so I did nothing about that.';
const ZH_FAULT = '抱歉，我这边出了点问题，这件事没有办。';

export const PHRASES: Record<Language, Phrases> = {
  en: {
    willRemind: (when, what) => en(`I'll remind you ${when}`, what),
    repeating: (rule, first) => `${rule}, starting ${first}`,
    moved: (when, what) => en(`Moved. I'll remind you ${when}`, what),
    snoozed: (when, what) => en(`I'll remind you again ${when}`, what),
    willChase: (every) => `Once it is due, I'll ask every ${every} until you confirm.`,
    done: (what) => en('Marked as done', what),
    doneForNow: (what, next) => `${en('Done for this time', what)}\nThe next one is ${next}.`,
    cancelled: (what) => en('Cancelled', what),
    tooLate: 'It was too late to stop the reminder that was already on its way.',
    andMore: (count) => `…and ${count} more like that.`,
    reminder: (what) => `Reminder: ${what || "it's time."}`,
    chase: (what) => `${en('Still waiting for you to confirm', what)}\nSay "done" when it is.`,
    callOut: (name, text) => `${name}: ${text}`,
    refusals: {
      'too-many-reminders': `I can keep ${MAX_OPEN_REMINDERS.toLocaleString('en')} open reminders for you, and that would be more, so I changed nothing. Cancel some first.`,
      'commitment-ended': 'That reminder has just ended, so I changed nothing. Please ask again.',
      'not-the-owner': "That reminder is somebody else's, so I changed nothing.",
      'changed-twice': EN_FAULT,
      'needs-a-person': EN_FAULT,
      'timer-superseded': EN_FAULT,
      'set-aside': EN_FAULT,
    },
  },
  zh: {
    willRemind: (when, what) => zh(`好的，我会在${when}提醒你`, what),
    repeating: (rule, first) => `${rule}（从${first}开始）`,
    moved: (when, what) => zh(`改好了，我会在${when}提醒你`, what),
    snoozed: (when, what) => zh(`好的，我会在${when}再提醒你`, what),
    willChase: (every) => `到时间后，我每隔${every}问一次，直到你确认。`,
    done: (what) => zh('已记为完成', what),
    doneForNow: (what, next) => `${zh('这一次已记为完成', what)}\n下一次是${next}。`,
    cancelled: (what) => zh('已取消', what),
    tooLate: '有一条提醒已经在发送途中，来不及撤回了。',
    andMore: (count) => `……另有${count}条，也已照办。`,
    reminder: (what) => `提醒：${what || '时间到了。'}`,
    chase: (what) => `${zh('还在等你确认', what)}\n办好了请回复“好了”。`,
    callOut: (name, text) => `${name}，${text}`,
    refusals: {
      'too-many-reminders': `我最多替你记${MAX_OPEN_REMINDERS}条未完成的提醒，再加就超了，所以这次没有改动。请先取消一些。`,
      'commitment-ended': '那条提醒刚刚已经结束，所以这次没有改动。请再说一次。',
      'not-the-owner': '那是别人的提醒，所以我没有改动。',
      'changed-twice': ZH_FAULT,
      'needs-a-person': ZH_FAULT,
      'timer-superseded': ZH_FAULT,
      'set-aside': ZH_FAULT,
    },
  },
};
