import type { Language } from '../fields.js';
import { messages } from '../messages/index.js';

/** Each feature adds its refusal rules here, by module augmentation. */
export interface Refusals {
  shared: typeof SHARED_REFUSALS;
}

export type RefusalRule = { [Feature in keyof Refusals]: keyof Refusals[Feature] }[keyof Refusals];

interface RefusalDefinition {
  /** For a model or a caller of the API, and so in English only. */
  explanation: string;
  /** For the person who asked. It says why, and that nothing came of it. */
  wording(language: Language): string;
}

export type RefusalTable<Rule extends string = RefusalRule> = Record<Rule, RefusalDefinition>;

/** Pairs each rule's explanation with its message, which the catalogue must have. */
export function defineRefusals<Rule extends string>(
  catalogue: Record<Language, { refusals: Record<NoInfer<Rule>, () => string> }>,
  explanations: Record<Rule, string>,
): RefusalTable<Rule> {
  const entries = (Object.keys(explanations) as Rule[]).map((rule) => [
    rule,
    {
      explanation: explanations[rule],
      wording: (language: Language) => catalogue[language].refusals[rule](),
    },
  ]);
  return Object.fromEntries(entries) as RefusalTable<Rule>;
}

export const SHARED_REFUSALS = defineRefusals(messages, {
  'needs-a-person': 'There is nobody on whose behalf this could be done.',
  'not-a-command': "Only a person's own command, by itself, can do this.",
  'not-permitted': 'The policy does not let this person ask for that.',
  'not-the-owner': "That is somebody else's.",
  unattended:
    'Nobody asked for this turn, so it may only read, tell and ask. Use REQUEST_APPROVAL to ask.',
  'changed-twice': 'One decision may create or change each thing only once.',
  'no-change': 'That is how it is already.',
});
