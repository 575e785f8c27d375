import { messages } from '../messages/index.js';
import { outsideTextIn, tell } from '@onduty/conversations';
import {
  Address,
  allow,
  conversationKey,
  entryOf,
  freeText,
  id,
  isSameConversation,
  needsApproval,
  proposedName,
  proposedText,
  quoted,
  refuse,
  type ApprovableDefinition,
  type RuleContext,
  type ActionResult,
  type Employee,
  type ProposalContext,
  type Ruling,
  type ActionContext,
} from '@onduty/kernel';
import {
  approversFor,
  destinationOf,
  isAmong,
  nameForOthers,
  nameOf,
  personOf,
  strangerIn,
} from '@onduty/people';
import { clip } from '@onduty/text';
import { z } from 'zod';

const SendMessage = z.object({
  type: z.literal('SEND_MESSAGE'),
  content: freeText,
  /** A key of `people` or of `destinations`, or an address. Absent, the conversation of the turn. */
  to: z.union([z.string(), Address]).optional(),
  /** It goes in the name of the person who asked for it. */
  signed: z.literal(true).optional(),
  /** Present when a model wrote the words, with what it says that they rest on. */
  model: z
    .object({
      promises: z.boolean(),
      claimsDone: z.boolean(),
      cites: id.optional(),
      /** What its turn had read tells of all the work that it gives as done. */
      hasEvidence: z.literal(true).optional(),
    })
    .optional(),
  /** Its words may have come from outside text. */
  outsideText: z.literal(true).optional(),
});
type SendMessage = z.infer<typeof SendMessage>;

const ProposedMessage = z.object({
  type: z.literal('SEND_MESSAGE'),
  content: proposedText(16_000),
  conversation_id: proposedName
    .optional()
    .describe('Omit to answer here. Else a key of a person or destination.'),
  promises: z.boolean().optional().describe('It says that you will come back.'),
  claims_done: z.boolean().optional().describe('It says that you did work.'),
  about: proposedName.optional().describe('A task or commitment id.'),
});

export const sendMessage: ApprovableDefinition<SendMessage> = {
  schema: SendMessage,
  intention: (language) => messages[language].intentions.sendMessage(),
  tool: { schema: ProposedMessage, resolve, isRequestable: true },
  authorize,
  execute,

  approval: {
    lines({ state, requester = '', locale }, { to = requester, content }) {
      return [
        messages[locale.language].approval({
          to: quoted(addresseeOf(state, to)),
          text: quoted(content),
        }),
      ];
    },
    card({ requester }, { to = requester, content }) {
      return {
        kind: 'message',
        to: typeof to === 'string' ? to : conversationKey(to),
        text: content,
      };
    },
  },

  isSelfContained: (_, { to }) => to === undefined,
  dependsOn: (_, { model }) => model !== undefined,
  isHarmless: (context, action) => readers(context, action).length === 0,
  readers,
  words: (_, { content }) => content,
  label: ({ state, locale }, { to = '' }) =>
    messages[locale.language].label({ to: addresseeOf(state, to) }),
  summary: ({ content }) => `said: ${clip(content, 200)}`,
};

function resolve(context: ProposalContext, proposed: z.infer<typeof ProposedMessage>): SendMessage {
  const { content, promises = false, claims_done: claimsDone = false, about: cites } = proposed;
  const to = resolveDestination(context, proposed.conversation_id);
  const outsideText = outsideTextIn(context.trigger, content);
  const { kind, turn } = context.trigger;
  const isAsked = kind === 'message' && !turn.overheard;
  const signed = (isAsked && isColleague(context.state, to, turn.speaker.person)) || undefined;
  const model = { promises, claimsDone, cites };
  return { type: 'SEND_MESSAGE', content, to, signed, model, outsideText };
}

function isColleague({ config }: Employee, to: SendMessage['to'], sender: string): boolean {
  if (typeof to !== 'string' || to === sender || entryOf(config.destinations, to)) return false;
  return personOf(config, to) !== undefined && personOf(config, sender) !== undefined;
}

/** By its name where it has one, since grants go by name. Undefined is the turn's own conversation. */
function resolveDestination(
  { state, trigger }: ProposalContext,
  id: string | undefined,
): string | Address | undefined {
  const here = trigger.turn.address;
  if (id === undefined || id === here.conversation) return undefined;
  const { people, destinations } = state.config;
  if (entryOf(people, id) ?? entryOf(destinations, id)) return id;

  const address = { channel: here.channel, conversation: id, group: true };
  const person = Object.entries(people).find(([, { channels }]) => channels[here.channel] === id);
  const place = Object.entries(destinations).find(([, known]) =>
    isSameConversation(known, address),
  );
  return person?.[0] ?? place?.[0] ?? address;
}

function authorize(context: RuleContext, action: SendMessage): Ruling {
  const { state, decision, authority, ports } = context;
  const { turn } = decision.data;
  if (!turn) return refuse('needs-a-person');
  const { to } = action;
  const grant = typeof to === 'string' ? grantToWrite(state, authority.person, to) : undefined;
  // They typed its words or are shown them first, so its claims and promises are theirs.
  const isTheirs =
    action.signed && authority.attended && !grant && isColleague(state, to, turn.speaker.person);
  const dishonesty =
    action.model && !isTheirs && ports.dishonestyIn(context, action.content, action.model);
  if (dishonesty) return refuse(dishonesty);

  if (to === undefined) return allow('same-conversation');
  const address = destinationOf(state, to, turn.speaker)?.address;
  if (!address) return refuse('unknown-destination');
  if (isSameConversation(address, turn.address)) return allow('same-conversation');
  if (isTheirs) return allow('own-words');
  const source = ports.sourceOf(context, action.model?.cites);
  if (source && isSameConversation(address, source)) return allow('source-conversation');
  return ruleOnDestination(context, to);
}

/** For words that go to another conversation, now or as a reminder. */
export function ruleOnDestination(context: RuleContext, to: string | Address): Ruling {
  const { state, authority } = context;
  const grant = typeof to === 'string' ? grantToWrite(state, authority.person, to) : undefined;
  return grant
    ? allow(`grant:${grant}`)
    : needsApproval('other-destination', approversFor(context));
}

/** The name of the grant under which a person may write to a destination. */
export function grantToWrite(
  { config }: Employee,
  person: string | undefined,
  to: string,
): string | undefined {
  return Object.entries(config.grants).find(
    ([, { who, destinations }]) => destinations.includes(to) && isAmong(config, person, who),
  )?.[0];
}

/** Words for the conversation of the turn join its one answer. Others are a message of their own. */
function execute(context: ActionContext, action: SendMessage): ActionResult {
  const { content, to } = action;
  const { state, party } = context;
  const destination = to === undefined ? party : destinationOf(state, to, party.recipient);
  if (!destination) throw new Error('a message was allowed to nowhere');
  if (isSameConversation(destination.address, party.address))
    return { facts: [], lines: [content] };

  const pace = context.actor === undefined ? 'initiative' : 'awaited';
  const isStrangers = strangerIn(state.config, party) !== undefined;
  const outsideText = action.outsideText ?? isStrangers;
  // Without a name, a stranger's words would read as the employee's own.
  const sent = tell(context, destination, { kind: 'notice', pace, outsideText }, (locale) =>
    isStrangers || action.signed
      ? messages[locale.language].askedBy({
          requester: nameForOthers(state.config, party, locale),
          message: content,
        })
      : content,
  );
  const name = addresseeOf(state, to ?? destination.address);
  return {
    facts: [sent],
    lines:
      context.actor === undefined ? [] : [messages[context.locale.language].sending({ to: name })],
  };
}

function readers({ state, decision }: RuleContext, { to }: SendMessage): string[] {
  const { turn } = decision.data;
  const address = to && turn && destinationOf(state, to, turn.speaker)?.address;
  if (!address || isSameConversation(address, turn.address)) return [];
  return [typeof to === 'string' ? to : to.conversation];
}

function addresseeOf({ config }: Employee, to: string | Address): string {
  return typeof to === 'string' ? nameOf(config, to) : to.conversation;
}
