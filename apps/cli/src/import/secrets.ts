const SECRET_NAME = /(key|token|secret|password|authorization)$/i;

export const isReference = (text: string): boolean => /^\$\{[A-Za-z_]\w*\}$/.test(text);

/** The values that a configuration's own keys call secret, wherever they are in it. */
export function secretsIn(value: unknown, name = ''): string[] {
  if (typeof value === 'string')
    return SECRET_NAME.test(name) && !isReference(value) ? [value] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => secretsIn(inner, key));
}
