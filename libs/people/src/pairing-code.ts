/** Crockford's, which has no letter that looks like a digit. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const LENGTH = 10;

const ASKED =
  /^\/?(?:pair|配对|绑定)[\s:]*[`"「]?(?<code>[a-z\d]{5}[-\s]?[a-z\d]{5})[`"」]?[\s.。!]*$/i;

/** 50 bits, from ten random bytes. */
export function newPairingCode(random: Uint8Array): string {
  const letters = Array.from(random.subarray(0, LENGTH), (byte) => ALPHABET[byte % 32]).join('');
  return `${letters.slice(0, 5)}-${letters.slice(5)}`;
}

/** The code in "pair CODE", as `newPairingCode` would write it. */
export function readPairingCode(text: string): string | undefined {
  if (text.length > 60) return undefined;
  const typed = ASKED.exec(text.normalize('NFKC').trim())?.groups?.code;
  // "Pair programmer" is not one.
  if (typed === undefined || !/[\d-]/.test(typed)) return undefined;

  const letters = typed
    .toUpperCase()
    .replace(/[-\s]/, '')
    .replaceAll('O', '0')
    .replace(/[IL]/g, '1');
  return `${letters.slice(0, 5)}-${letters.slice(5)}`;
}
