import type { Origin } from '@onduty/kernel';
import { useQuery } from '@tanstack/react-query';
import { call } from '../api/client.js';
import { useViewer } from '../api/hooks.js';
import { t } from '../language.js';
import { useNames, type Namer } from '../parts/text.js';

export interface Place {
  channel: string;
  conversation: string;
  group: boolean;
}

export type Addressee = (person: string, known?: { name?: string; place?: Place }) => string;

/** Names whoever is written to. Anyone but a member is known only by `<channel>:<id>`. */
export function useAddressee(): Addressee {
  const { access, names, oversees } = useViewer();
  const nameOf = useNames();
  const { data } = useQuery({
    queryKey: [access.employee, 'GET /policy'],
    queryFn: () => call(access, 'GET /policy'),
    enabled: oversees,
  });
  const destinations = Object.entries(data?.policy.destinations ?? {});

  return (person, { name, place } = {}) => {
    if (Object.hasOwn(names, person) || !person.includes(':')) return nameOf(person);
    if (name !== undefined) return t.channels.unverified({ name });
    const [destination] =
      destinations.find(
        ([, one]) => one.channel === place?.channel && one.conversation === place.conversation,
      ) ?? [];
    const channel = t.channels.name({ channel: person.slice(0, person.indexOf(':')) });
    return destination ?? (place?.group ? t.channels.group : t.channels.somebody)({ channel });
  };
}

export function actorOf(origin: Origin, nameOf: Namer): string {
  return 'person' in origin ? nameOf(origin.person) : t.why.turn.actor({ kind: origin.kind });
}
