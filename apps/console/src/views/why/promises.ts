import type { LogEvent } from '@onduty/kernel';
import { t } from '../../language.js';
import { momentOf } from '../../time.js';
import type { Cast, Telling } from './telling.js';

/** What the employee undertook to keep: commitments, memories and skills. */
export function tellPromise({ type, data }: LogEvent, { name, nameOf }: Cast): Telling | undefined {
  switch (type) {
    case 'commitment.made': {
      const [owner, due] = [nameOf(data.owner.person), momentOf(data.dueAt)];
      const isReminder = data.kind === 'reminder' || data.kind === 'relay';
      return {
        sentence: isReminder
          ? t.why.promise.toRemind({ name, owner, due })
          : t.why.promise.toAnswer({ name, owner, due }),
        quote: data.description,
        tone: 'good',
      };
    }
    case 'timer.fired': {
      const due = momentOf(data.dueAt);
      return { sentence: t.why.promise.due({ due }), tone: 'busy' };
    }
    case 'commitment.moved':
    case 'commitment.snoozed': {
      const due = momentOf('until' in data ? data.until : data.dueAt);
      return { sentence: t.why.promise.moved({ due }) };
    }
    case 'commitment.reworded':
      return { sentence: t.why.promise.reworded(), quote: data.description };
    case 'commitment.restored':
      return { sentence: t.why.promise.restored({ due: momentOf(data.dueAt) }) };
    case 'commitment.chase_set':
      return { sentence: t.why.promise.chased() };
    case 'commitment.reassigned': {
      const owner = nameOf(data.owner.person);
      return { sentence: t.why.promise.reassigned({ owner }) };
    }
    case 'commitment.acknowledged':
      return { sentence: t.why.promise.acknowledged(), tone: 'good' };
    case 'commitment.fulfilled':
      return { sentence: t.why.promise.fulfilled(), tone: 'good' };
    case 'commitment.cancelled':
      return { sentence: t.why.promise.cancelled(), quote: data.reason };
    case 'commitment.lapsed': {
      return { sentence: t.why.promise.lapses[data.reason](), tone: 'bad' };
    }
    case 'memory.saved':
      return { sentence: t.why.promise.remembered({ name }), quote: data.text };
    case 'memory.retired':
      return {
        sentence: data.replacedBy ? t.why.promise.corrected() : t.why.promise.forgotten(),
      };
    case 'skill.saved':
      return { sentence: t.skills.saved({ name: data.name }), quote: data.instructions };
    case 'skill.removed':
      return { sentence: data.replacedBy ? t.skills.replaced() : t.skills.removed() };
    default:
      return undefined;
  }
}
