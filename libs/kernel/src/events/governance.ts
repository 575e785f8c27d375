import { z } from 'zod';
import { EmployeeConfig } from '../config/employee.js';
import { Policy, PolicyChange } from '../config/policy.js';
import { freeText, id } from '../fields.js';
import { writtenBy } from './writers.js';

/** The configuration, the policy, and whether the employee is at work. */
export const GOVERNANCE_EVENTS = {
  'config.submitted': writtenBy('api', { config: EmployeeConfig, digest: z.string() }),
  /** Everything in it takes effect but its policy, which only `policy.changed` replaces. */
  'config.adopted': writtenBy('coordinator', { submissionId: id, version: z.int().positive() }),
  'policy.changed': writtenBy('coordinator', {
    version: z.int().positive(),
    policy: Policy,
    changes: z.array(PolicyChange),
    /** The manager who made or approved it. Absent for the first version, and for an appointment. */
    by: z.string().optional(),
    reason: freeText.optional(),
  }),

  'employee.paused': writtenBy('coordinator', {}),
  'employee.resumed': writtenBy('coordinator', {}),
  /** The log before it comes from a backup. No service acts until `employee.released`. */
  'employee.restored': writtenBy('api', {}),
  'employee.released': writtenBy('api', {}),
  /** What is open is called off, and nothing new is taken until a configuration is adopted again. */
  'employee.retired': writtenBy('api', {}),
} as const;
