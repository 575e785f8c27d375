type Action = (...args: never[]) => void | Promise<void>;

/** A command whose module is loaded only if it runs, since loading all of them takes a second. */
export function lazy<Name extends string>(load: () => Promise<Record<Name, Action>>, name: Name) {
  return async (...args: unknown[]) => (await load())[name](...(args as never[]));
}
