import { QueryClient, useMutation, useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { call, hasStatus, type Access, type Answer, type Route } from './client.js';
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

/** Does something, and stays pending until the page shows what came of it. */
export function useAct() {
  const { access } = useViewer();
  return useMutation({
    mutationFn: (mutation: Mutation) => mutation(access),
    onSuccess: () => refetch(),
  });
}
