import { keptFor, type Reader } from '../../session/kept.js';

/** Its words outlive a reload, and its files a look at another view. */
export function draftOf(reader: Reader) {
  return {
    text: keptFor<string>(reader, 'draft', '', localStorage),
    files: keptFor<File[]>(reader, 'draft-files', []),
  };
}
