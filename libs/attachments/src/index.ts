export {
  fileNamed,
  filesInReach,
  filesKnown,
  filesMeant,
  filesOf,
  hasFile,
  labelsIn,
  namesIn,
  SharedFile,
  type FileInReach,
} from './files.js';
export {
  emptyStrangersFiles,
  foldAttachments,
  isFromStranger,
  strangersLimitPassed,
} from './quota.js';
