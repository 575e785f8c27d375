import { isRecord } from '@onduty/kernel';
import { z } from 'zod';
import { nearest, suggestion } from '../near.js';

export type Path = PropertyKey[];

/** An error map for a value that is missing or has the wrong shape. It never shows the value. */
export function expecting(what: string) {
  return {
    error: ({ input }: { input?: unknown }) =>
      input === undefined ? `is missing; expected ${what}` : `expected ${what}`,
  };
}

/** A mapping with fixed keys. It may be empty, and a key with no value counts as left out. */
export function section<Shape extends z.ZodRawShape>(shape: Shape) {
  const keys = Object.keys(shape);
  const mapping = z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => describeUnknownKey(key, keys)).join('\n')
        : `expected indented "key: value" lines, with keys among ${keys.join(', ')}`,
  });
  const isGiven = ([key, value]: [string, unknown]) => !(value === null && keys.includes(key));
  return z.preprocess(
    (value) =>
      isRecord(value) ? Object.fromEntries(Object.entries(value).filter(isGiven)) : (value ?? {}),
    mapping,
  );
}

function describeUnknownKey(key: string, keys: string[]): string {
  const [firstWord = ''] = key.split(/[\s:：=]/);
  if (keys.includes(firstWord)) return 'expected ":" and a space between the key and its value';
  const near = nearest(key, keys);
  return `unknown key; expected one of ${keys.join(', ')}${suggestion(near)}`;
}

/** An optional section, which with nothing under it is not in use. */
export function unlessEmpty<Section extends z.ZodType>(schema: Section) {
  const isEmpty = (value: unknown) => isRecord(value) && Object.keys(value).length === 0;
  return z
    .preprocess((value) => (isEmpty(value) ? undefined : value), schema.optional())
    .optional();
}
