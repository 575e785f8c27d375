import type { LookupDefinition } from '@onduty/kernel';

export const SKILL_LOOKUPS: LookupDefinition[] = [];
