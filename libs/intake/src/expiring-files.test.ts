import { sha256 } from '@onduty/text';
import { expect, it } from 'vitest';
import { fetchExpiring } from './expiring-files.js';

it('fetches only the files whose links expire, and keeps no link to one that it has', async () => {
  const lasting = { kind: 'file', ref: 'lasting' };
  const dead = { kind: 'file', ref: 'dead', expires: true };
  const download = async (ref) => (ref === 'dead' ? undefined : Buffer.from(ref));
  const { attachments, blobs } = await fetchExpiring(
    [lasting, { kind: 'image', ref: 'brief', expires: true }, dead],
    download,
  );
  expect(attachments).toEqual([lasting, { kind: 'image', size: 5, blob: sha256('brief') }, dead]);
  expect([...blobs]).toEqual([[sha256('brief'), Buffer.from('brief')]]);
});
