import type { LookupDefinition } from '@onduty/kernel';

export const HISTORY_LOOKUPS: LookupDefinition[] = [];
