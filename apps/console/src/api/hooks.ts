import { QueryClient, useMutation, useQuery } from '@tanstack/react-query';
import { createContext, use, useEffect, useRef } from 'react';
import { createStore } from '../store.js';
import { call, hasStatus, newId, Problem, type Access, type Answer, type Route } from './client.js';
import type { ConsoleDesk } from './routes.js';

export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (failures, error) => failures < 1 && hasStatus(error, 0, 503),
      refetchInterval: ({ state }) => hasStatus(state.error, 0, 502, 503, 504) && 5000,
      // The stream says when to read again.
      refetchOnWindowFocus: false,
      // A laptop with no network still reaches its own Onduty.
      networkMode: 'always',
    },
    mutations: { networkMode: 'always' },
  },
});

/** A read that is under way is left to finish, or a busy employee would never be seen. */
export async function refetch(matches?: (key: unknown) => boolean): Promise<void> {
  const filter = {
    predicate: ({ queryKey }: { queryKey: readonly unknown[] }) => matches?.(queryKey[1]) ?? true,
  };
  const options = { cancelRefetch: false };
  const wasReading = queries.isFetching(filter) > 0;
  await queries.invalidateQueries(filter, options);
  if (wasReading) await queries.invalidateQueries(filter, options);
}

export interface Viewer extends ConsoleDesk {
  access: Access;
}

export const ViewerContext = createContext<Viewer | undefined>(undefined);

/** The employee on the screen, and who the reader is to it. */
export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error('there is no employee on the screen');
  return viewer;
}

type Tail<Name extends Route> =
  Parameters<typeof call<Name>> extends [Access, Name, ...infer Rest] ? Rest : never;

export function useRead<Name extends Route>(route: Name, ...input: Tail<Name>) {
  const { access } = useViewer();
  const read = call as (...all: unknown[]) => Promise<Answer<Name>>;
  return useQuery({
    queryKey: [access.employee, route, ...input],
    queryFn: () => read(access, route, ...input),
  });
}

interface Page<Item> {
  items: Item[];
  next: string | null;
}

/** Every page of a list. */
export function useList<Item>(
  key: string[],
  page: (access: Access, query: { limit: number; cursor?: string }) => Promise<Page<Item>>,
) {
  const { access } = useViewer();
  return useQuery({
    queryKey: [access.employee, ...key],
    async queryFn() {
      const limit = 1000;
      let last = await page(access, { limit });
      const items = [...last.items];
      while (last.next !== null) {
        last = await page(access, { limit, cursor: last.next });
        items.push(...last.items);
      }
      return items;
    },
  });
}

export type Mutation = (access: Access) => Promise<unknown>;

/** Of something whose view was left before its answer came. */
export const lateFailure = createStore<unknown>(undefined);

/**
 * Does something, and stays pending until the page shows what came of it. While its outcome is
 * unknown, the same request has the same key, so that pressing again does it once.
 */
export function useAct() {
  const { access } = useViewer();
  const inDoubt = useRef<{ request: string; key: string }>(undefined);
  const keyFor = (request: string) => {
    if (inDoubt.current?.request !== request) inDoubt.current = { request, key: newId() };
    return inDoubt.current.key;
  };
  const isShown = useRef(true);
  useEffect(() => {
    isShown.current = true;
    return () => void (isShown.current = false);
  }, []);

  return useMutation({
    mutationFn: (mutation: Mutation) => mutation({ ...access, keyFor }),
    async onSuccess(result) {
      await refetch();
      if (outcomeOf(result) !== 'undecided') inDoubt.current = undefined;
    },
    onError(error) {
      if (isRefusal(error)) inDoubt.current = undefined;
      if (!isShown.current) lateFailure.set(error);
    },
  });
}

export function outcomeOf(result: unknown): string | undefined {
  return (result as { outcome?: string } | undefined)?.outcome;
}

/** Only the validator's no is sure. Any other may answer a second try, whose first got through. */
function isRefusal(error: unknown): boolean {
  return error instanceof Problem && error.rule !== undefined;
}
