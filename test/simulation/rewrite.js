// A module loader hook, which makes one change to one module as it is loaded.

let change;

export function initialize(data) {
  change = data;
}

export async function load(url, context, next) {
  const loaded = await next(url, context);
  if (!url.endsWith(change.file)) return loaded;
  const source = String(loaded.source);
  if (!source.includes(change.from)) throw new Error(`${change.file} has no "${change.from}"`);
  return { ...loaded, source: source.replace(change.from, change.to) };
}
