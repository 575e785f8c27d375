// Only seven bits of each byte are used, so that a packed commit is valid UTF-8.

/** In a number of any length, a byte has six bits of it, and this one if more follow. */
const MORE = 64;

export class ByteWriter {
  length = 0;

  /** The caller must know that there is room. */
  constructor(readonly bytes: Buffer) {}

  byte(value: number): void {
    this.bytes[this.length++] = value;
  }

  fixed(value: number, bytes: number): void {
    for (let shift = 7 * (bytes - 1); shift >= 0; shift -= 7) this.byte((value >> shift) & 127);
  }

  unsigned(value: number): void {
    let rest = value;
    for (; rest >= MORE; rest = Math.floor(rest / MORE)) this.byte(MORE + (rest % MORE));
    this.byte(rest);
  }

  signed(value: number): void {
    this.unsigned(value < 0 ? -2 * value - 1 : 2 * value);
  }

  /** Each seven bytes follow one that holds their high bits. Nothing may come after them. */
  octets(octets: Uint8Array): void {
    for (let start = 0; start < octets.length; start += 7) {
      const place = this.length++;
      let highBits = 0;
      for (let at = start; at < start + 7 && at < octets.length; at++) {
        const octet = octets[at] ?? 0;
        highBits |= (octet >> 7) << (at - start);
        this.byte(octet & 127);
      }
      this.bytes[place] = highBits;
    }
  }
}

export class ByteReader {
  constructor(
    private readonly bytes: Uint8Array,
    private position = 0,
    private readonly end = bytes.length,
  ) {}

  get isAtEnd(): boolean {
    return this.position === this.end;
  }

  /** Passes over so many bytes, and returns a reader of them. */
  part(length: number): ByteReader {
    if (!(length <= this.end - this.position)) throw new Error('it ends early');
    this.position += length;
    return new ByteReader(this.bytes, this.position - length, this.position);
  }

  byte(): number {
    const value = this.isAtEnd ? undefined : this.bytes[this.position++];
    if (value === undefined) throw new Error('it ends early');
    return value;
  }

  fixed(bytes: number): number {
    let value = 0;
    for (let read = 0; read < bytes; read++) value = (value << 7) | this.byte();
    return value;
  }

  unsigned(): number {
    let value = 0;
    for (let weight = 1; ; weight *= MORE) {
      const byte = this.byte();
      value += (byte % MORE) * weight;
      if (byte < MORE) return value;
    }
  }

  signed(): number {
    const value = this.unsigned();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  /** All that is left. */
  octets(): Buffer {
    const octets = Buffer.allocUnsafe(this.end - this.position);
    let length = 0;
    while (this.position < this.end) {
      const highBits = this.byte();
      for (let bit = 0; bit < 7 && this.position < this.end; bit++) {
        octets[length++] = this.byte() | (((highBits >> bit) & 1) << 7);
      }
    }
    return octets.subarray(0, length);
  }
}
