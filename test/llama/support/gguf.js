// Writes version 3 of GGUF, the file format of llama.cpp's models. Numbers are little-endian.
const ALIGNMENT = 32;
const TYPES = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const F32_TENSOR = 0;

const bytesOf = (numbers) => Buffer.from(numbers.buffer);
const uint64 = (number) => bytesOf(BigUint64Array.of(BigInt(number)));

const ENCODE = {
  uint32: (number) => bytesOf(Uint32Array.of(number)),
  int32: (number) => bytesOf(Int32Array.of(number)),
  float32: (number) => bytesOf(Float32Array.of(number)),
  bool: (flag) => Buffer.of(Number(flag)),
  string: (text) => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]),
};
const { uint32, string } = ENCODE;

function valueOf([type, value]) {
  if (!Array.isArray(value)) return [uint32(TYPES[type]), ENCODE[type](value)];
  const items = value.map(ENCODE[type]);
  return [uint32(TYPES.array), uint32(TYPES[type]), uint64(value.length), ...items];
}

function padded(bytes) {
  return Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);
}

/** `metadata` has `[type, value]` by key. A tensor's `shape` starts with the length of a row. */
export function gguf(metadata, tensors) {
  const entries = Object.entries(metadata);
  const header = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(entries.length)];
  for (const [key, value] of entries) header.push(string(key), ...valueOf(value));

  const data = [];
  let offset = 0;
  for (const { name, shape, values } of tensors) {
    header.push(string(name), uint32(shape.length), ...shape.map(uint64));
    header.push(uint32(F32_TENSOR), uint64(offset));
    data.push(padded(bytesOf(values)));
    offset += data.at(-1).length;
  }
  return Buffer.concat([padded(Buffer.concat(header)), ...data]);
}
