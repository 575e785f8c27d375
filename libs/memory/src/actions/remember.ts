import { outsideTextIn, ownWordsOf } from '@onduty/conversations';
import {
  allow,
  freeText,
  id,
  newCode,
  proposedName,
  proposedText,
  quoted,
  refuse,
  type ActionContext,
  type ActionResult,
  type ApprovableDefinition,
  type ProposalContext,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { isStranger } from '@onduty/people';
import { isQuotedFrom, shorten } from '@onduty/text';
import { z } from 'zod';
import { MemoryKind } from '../events.js';
import { messages } from '../messages/index.js';
import { preferenceOf, ruleOnForget } from '../ownership.js';
import { textOfMemory } from '../state.js';

const MAX_MEMORIES = { members: 2000, allStrangers: 500, stranger: 20 };
const MAX_MEMORY_CHARACTERS = 1000;

const Remember = z.object({
  type: z.literal('REMEMBER'),
  memoryId: id,
  kind: MemoryKind,
  text: freeText,
  replaces: id.optional(),
  sourceEventId: id,
  /** Its words may have come from outside text. */
  outsideText: z.literal(true).optional(),
});
type Remember = z.infer<typeof Remember>;

const ProposedMemory = z.object({
  type: z.literal('REMEMBER'),
  text: proposedText(MAX_MEMORY_CHARACTERS),
  kind: MemoryKind.exclude(['conclusion']).optional(),
  replaces: proposedName.optional().describe('A memory id.'),
});

export const remember: ApprovableDefinition<Remember> = {
  schema: Remember,
  intention: (language) => messages[language].intentions.remember(),
  tool: { schema: ProposedMemory, resolve, isRequestable: true },
  authorize,
  execute,

  approval: {
    lines: ({ state, locale }, { text, replaces }) => [
      messages[locale.language].approval.remember({ text: quoted(text) }),
      ...(replaces
        ? [
            messages[locale.language].approval.forget({
              text: quoted(textOfMemory(state, replaces)),
            }),
          ]
        : []),
    ],
    card: ({ state }, { text, replaces }) => ({
      kind: 'memory',
      remember: text,
      forget: replaces && textOfMemory(state, replaces),
    }),
  },

  subjects: (_, { memoryId, replaces }) => (replaces ? [memoryId, replaces] : [memoryId]),
  dependsOn: (context, { kind, text }) =>
    kind !== 'preference' && !isQuotedFrom(text, ownWordsOf(context)),
  words: (_, { text }) => text,
  label: ({ locale }) => messages[locale.language].label(),
};

function resolve(
  { trigger, tick }: ProposalContext,
  proposed: z.infer<typeof ProposedMemory>,
): Remember {
  const { text, kind = 'fact', replaces } = proposed;
  const sourceEventId = trigger.cause.id;
  // Its person approves a preference word for word, as an instruction of their own.
  const outsideText = kind === 'preference' ? undefined : outsideTextIn(trigger, text);
  const memoryId = tick.newId();
  return { type: 'REMEMBER', memoryId, kind, text, replaces, sourceEventId, outsideText };
}

function authorize(context: RuleContext, action: Remember): Ruling {
  const { state, decision, authority } = context;
  if (!authority.attended) return refuse('unattended');
  if (state.memories.has(action.memoryId)) return refuse('changed-twice');
  const added = decision.data.actions.filter((one) => one.type === 'REMEMBER' && !one.replaces);
  const isFull = action.replaces === undefined && added.length > roomFor(context);
  const isTooLong = Array.from(action.text).length > MAX_MEMORY_CHARACTERS;
  if (isFull || isTooLong) return refuse('memory-full');

  if (action.replaces !== undefined) {
    const ruling = ruleOnForget(context, { memoryId: action.replaces });
    if (ruling.outcome !== 'allowed') return ruling;
  } else if (authority.person === undefined) {
    return refuse('needs-a-person');
  }
  return action.kind === 'preference' ? preferenceOf(context, authority.person) : allow('memory');
}

/** Strangers have a part of their own, so that they take nothing from the members'. */
function roomFor({ state: { config, memories }, authority: { person } }: RuleContext): number {
  const ofStrangers = [...memories.values()].filter((one) => isStranger(config, one.person));
  if (!isStranger(config, person))
    return MAX_MEMORIES.members - (memories.size - ofStrangers.length);
  const own = ofStrangers.filter((one) => one.person === person && one.kind !== 'conclusion');
  return Math.min(
    MAX_MEMORIES.stranger - own.length,
    MAX_MEMORIES.allStrangers - ofStrangers.length,
  );
}

function execute(context: ActionContext, action: Remember): ActionResult {
  const { state, emit, party, locale } = context;
  const { memoryId, kind, text, sourceEventId } = action;
  const old = action.replaces === undefined ? undefined : state.memories.get(action.replaces);
  const inUse = new Set([...state.memories.values()].map(({ code }) => code));
  const code = old?.code ?? newCode(context, (candidate) => inUse.has(candidate));
  // A correction made in private is private too, whatever it corrects.
  const isPrivate = !party.address.group || (old?.private ?? false);
  const saved = emit('memory.saved', {
    memoryId,
    code,
    kind,
    text,
    person: old?.person ?? party.recipient.person,
    private: isPrivate,
    group: isPrivate ? undefined : { ...party.address, thread: undefined },
    sourceEventId,
    outsideText: action.outsideText,
  });
  const retired = old
    ? [emit('memory.retired', { memoryId: old.memoryId, replacedBy: memoryId })]
    : [];
  return {
    facts: [...retired, saved],
    lines: [messages[locale.language].saved({ code, what: shorten(text) })],
  };
}
