import { isUtf8 } from 'node:buffer';
import { maskKnown, storable } from '@onduty/secrets';

export function isText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

/** A text is masked. Anything else would be spoilt by that, so with a secret in it, it is undefined. */
export function maskedFile(bytes: Buffer, secrets: readonly string[]): Buffer | undefined {
  if (isText(bytes)) return Buffer.from(storable(bytes.toString(), secrets));
  // Without its NULs, UTF-16 shows a secret too.
  const visible = bytes.toString().replaceAll('\0', '');
  return maskKnown(visible, secrets) === visible ? bytes : undefined;
}
