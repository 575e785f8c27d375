import type { ActionResult, Employee, Policy, ActionContext } from '@onduty/kernel';

declare module '@onduty/kernel' {
  interface ActionPorts {
    /** Puts a policy in force, with all that follows for approvals and for those who leave. */
    changePolicy(context: ActionContext, policy: Policy, reason?: string): ActionResult;
    /** Of a person's requests that wait for an approval. */
    approvalCodesOf(state: Employee, person: string): string[];
  }
}
