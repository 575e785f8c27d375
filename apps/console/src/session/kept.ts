import type { Viewer } from '../api/hooks.js';
import { createStore, type Store } from '../store.js';

const PREFIX = 'onduty.kept.';

export type Reader = Pick<Viewer, 'employee' | 'person'>;

const stores = new Map<string, Store<unknown> & { reload: () => void }>();

addEventListener('storage', ({ key }) => {
  for (const [name, store] of stores) if (key === null || key === name) store.reload();
});

/**
 * Something of one person's with one employee, such as a draft, which lasts until they sign out
 * or somebody else signs in. In `localStorage` their tabs share it. With no storage, it outlives only the view.
 */
export function keptFor<Value>(
  { employee, person }: Reader,
  name: string,
  empty: Value,
  storage?: Storage,
): Store<Value> {
  const key = PREFIX + JSON.stringify([employee, person, name]);
  const store = stores.get(key) ?? createKept<unknown>(key, empty, storage);
  stores.set(key, store);
  return store as Store<Value>;
}

function createKept<Value>(key: string, empty: Value, storage?: Storage) {
  const read = () => (JSON.parse(storage?.getItem(key) ?? 'null') as Value | null) ?? empty;
  const store = createStore(read());
  return {
    ...store,
    reload: () => store.set(read()),
    set(value: Value) {
      store.set(value);
      try {
        if (value === empty) storage?.removeItem(key);
        else storage?.setItem(key, JSON.stringify(value));
      } catch {
        // The storage is full. The page still has the value.
      }
    },
  };
}

export function forgetKept(isToGo: (owner: Reader) => boolean = () => true): void {
  const goes = (key: string) => key.startsWith(PREFIX) && isToGo(ownerOf(key));
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage)) if (goes(key)) storage.removeItem(key);
  }
  for (const [key, store] of stores) if (goes(key)) store.reload();
}

/** A session can end with no sign-out: it expires, is revoked, or is replaced by a link. */
export function forgetOthers({ employee, person }: Reader, staff: { employee: string }[]): void {
  forgetKept((owner) =>
    owner.employee === employee
      ? owner.person !== person
      : !staff.some((one) => one.employee === owner.employee),
  );
}

function ownerOf(key: string): Reader {
  const [employee, person] = JSON.parse(key.slice(PREFIX.length)) as [string, Reader['person']];
  return { employee, person };
}
