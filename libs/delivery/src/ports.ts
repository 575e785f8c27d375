import type { Address, RuleContext, Employee, RefusalRule } from '@onduty/kernel';

/** What a model says that its message rests on. */
export interface Grounds {
  promises: boolean;
  claimsDone: boolean;
  cites?: string;
  hasEvidence?: true;
}

declare module '@onduty/kernel' {
  interface RulePorts {
    /** The rule that a model's words break, by an empty promise or by a claim of work not done. */
    dishonestyIn(context: RuleContext, text: string, grounds: Grounds): RefusalRule | undefined;
    /** The conversation that one of the person's own commitments or tasks came from. */
    sourceOf(context: RuleContext, id: string | undefined): Address | undefined;
  }

  interface ActionPorts {
    /** Whether the state still holds a commitment or an approval that a message was about. */
    isHeld(state: Employee, id: string): boolean;
  }
}
