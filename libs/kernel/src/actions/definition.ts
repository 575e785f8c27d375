import type { Decision } from '../events/catalogue.js';
import type { Language } from '../fields.js';
import type { Employee } from '../state.js';
import type { Action, TaggedSchema } from './action.js';
import type { ApprovalView, ApprovalWording } from './approval.js';
import type { RuleContext } from './authority.js';
import type { ActionContext, ActionResult } from './context.js';
import type { Ruling } from './ruling.js';
import type { ActionTool } from './tool.js';

/** Among an action's `readers`. No key has a colon, and no id starts with one. */
export const WHOLE_TEAM = ':team';

/** All that the product knows of one action. */
export interface ActionDefinition<Self = Action, Other = never> {
  schema: TaggedSchema<Self>;
  /** Ends "decided to…" in "why".  */
  intention(language: Language, action: Self): string;
  /** Only a person's own command, by itself, or only a routine may ask for it. */
  onlyFrom?: 'command' | 'routine';
  /** How a model proposes it. Without this, no model can. */
  tool?: ActionTool<Self | Other>;
  approval?: ApprovalWording<Self>;

  authorize(context: RuleContext, action: Self): Ruling;
  /** There is no `decision` when it is carried out on an approval. */
  execute(context: ActionContext, action: Self, decision?: Decision): ActionResult;

  /** The ids of what it makes or changes. One decision may touch each only once. */
  subjects?(state: Employee, action: Self): string[];
  /** It touches nothing but its subjects, so it can share a commit with other decisions. */
  isSelfContained?(state: Employee, action: Self): boolean;
  /** In a model's plan, whether it makes sense only if the refused actions happen too. */
  dependsOn?(context: RuleContext, action: Self, refused: Action[]): boolean;
  /** It makes the employee come back, so a promise to do so is true. */
  followsUp?(action: Self): boolean;

  /** A turn that has read outside text may do it unconfirmed. Without this, it may not. */
  isHarmless?(context: RuleContext, action: Self): boolean;
  /** Its requester confirms it whenever a model proposes it, since a short paste looks like typing. */
  isAlwaysConfirmed?(context: RuleContext, action: Self): boolean;
  /** Exactly what confirming it lets happen. By default, what an approver would be shown. */
  confirmation?(view: ApprovalView, action: Self): string[];

  /** Who will read its `words`: keys of `people` or `destinations`, a group's id, or `WHOLE_TEAM`. */
  readers?(context: RuleContext, action: Self): string[];
  /** What a person is shown when they are asked "shall I pass that on?". */
  words?(state: Employee, action: Self): string;
  /** What a refusal calls it. This names nothing that the answer's readers could not see. */
  label?(context: ActionContext, action: Self): string | undefined;
  /** What a model is told of it, when the rules have settled it already. */
  summary?(action: Self): string;
}

export interface ApprovableDefinition<Self> extends ActionDefinition<Self> {
  approval: ApprovalWording<Self>;
}
