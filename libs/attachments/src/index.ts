export {
  fileNamed,
  filesInReach,
  filesKnown,
  filesMeant,
  filesOf,
  hasFile,
  namesIn,
  SharedFile,
  type FileInReach,
} from './files.js';
export { areLabels } from './labels.js';
export {
  emptyStrangersFiles,
  foldAttachments,
  isFromStranger,
  strangersLimitPassed,
} from './quota.js';
