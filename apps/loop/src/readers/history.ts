import { parseEvent } from '@onduty/employee';
import { LookupFailed, type Employee, type Readers } from '@onduty/kernel';
import {
  readStretch,
  searchMessages,
  storyEnds,
  UnavailableError,
  type Query,
} from '@onduty/projections';
import type { Projections } from '@onduty/service';
import type { Logger } from 'pino';

export function historyReaders(
  projections: Projections,
  logger: Logger,
): Pick<Readers, 'search' | 'stretch' | 'story'> {
  const ask = <Result>({ id: employee }: Employee, query: Query<Result>) =>
    projections.about(employee, query).catch((err: unknown) => {
      if (!(err instanceof UnavailableError)) throw err;
      logger.warn({ employee, reason: err.message }, 'cannot read the history');
      throw new LookupFailed(
        'Earlier messages cannot be read just now: the database is unavailable.',
      );
    });
  return {
    search: (search, state) => ask(state, searchMessages(state.id, search)),
    stretch: (stretch, state) => ask(state, readStretch(state.id, stretch)),
    async story({ id }, state) {
      const rows = await ask(state, storyEnds(state.id, id));
      return rows.map(parseEvent);
    },
  };
}
