import type { LookupDefinition } from '@onduty/kernel';
import { readAttachment } from './read-attachment.js';

export { fileNamed, filesInReach, filesMeant, hasFile, namesIn, SharedFile } from './files.js';
export {
  emptyStrangersFiles,
  foldAttachments,
  isFromStranger,
  strangersLimitPassed,
} from './quota.js';
export { messageReadIn } from './read-attachment.js';

export const ATTACHMENT_LOOKUPS: LookupDefinition[] = [readAttachment];
