import type { LookupDefinition } from '@onduty/kernel';

export const ATTACHMENT_LOOKUPS: LookupDefinition[] = [];
