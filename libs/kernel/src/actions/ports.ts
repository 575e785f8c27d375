// Features import one another in one direction only. What one needs from a later feature, it
// declares here by module augmentation, and the employee library supplies it.

/** Questions that the validator's rules may ask. */
export interface RulePorts {}

/** What carrying out an action may also ask for. */
export interface ActionPorts extends RulePorts {}
