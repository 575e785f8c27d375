import {
  allow,
  id,
  instant,
  Malformed,
  proposedTime,
  refuse,
  toInstant,
  type ActionDefinition,
  type Employee,
  type Tick,
  type Turn,
} from '@onduty/kernel';
import { readWhen, timeContextOf } from '@onduty/reminders';
import { comingPeriod, type Period } from '@onduty/time';
import { z } from 'zod';
import { agendaOf, numbered } from '../agenda/entries.js';
import { renderAgenda } from '../agenda/render.js';
import { messages } from '../messages/index.js';

const ShowAgenda = z.object({
  type: z.literal('SHOW_AGENDA'),
  from: instant,
  to: instant,
  /** The reminders that it numbers, in their order. */
  listed: z.array(id),
});
type ShowAgenda = z.infer<typeof ShowAgenda>;

const ProposedAgenda = z.object({
  type: z.literal('SHOW_AGENDA'),
  when: proposedTime.default('today'),
});

export const showAgenda: ActionDefinition<ShowAgenda> = {
  schema: ShowAgenda,
  intention: (language) => messages[language].intentions.showAgenda(),
  tool: {
    schema: ProposedAgenda,
    resolve(context, { when }: z.infer<typeof ProposedAgenda>) {
      const period = comingPeriod(readWhen(when), timeContextOf(context));
      if (!period)
        throw new Malformed('"when" must be days that are not over, such as "this week".');
      return showingAgenda(context.state, context.trigger.turn, period, context.tick);
    },
  },
  authorize({ decision, authority }) {
    if (!decision.data.turn) return refuse('needs-a-person');
    return authority.attended ? allow('same-conversation') : refuse('unattended');
  },
  execute(context, { from, to, listed }, decision) {
    const turn = decision?.data.turn;
    if (!turn) throw new Error('an agenda was allowed for nobody');
    const period = { from: Date.parse(from), to: Date.parse(to) };
    const agenda = agendaOf(context.state, turn, period, context.tick);
    return { facts: [], lines: [renderAgenda(context, agenda, period, listed)] };
  },

  isHarmless: () => true,
  summary: () => "showed the speaker's agenda",
};

export function showingAgenda(state: Employee, turn: Turn, period: Period, tick: Tick): ShowAgenda {
  const listed = numbered(agendaOf(state, turn, period, tick));
  return { type: 'SHOW_AGENDA', from: toInstant(period.from), to: toInstant(period.to), listed };
}
