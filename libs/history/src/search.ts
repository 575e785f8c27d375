import type { Employee, EmployeeConfig } from '@onduty/kernel';
import { isSamePerson } from '@onduty/people';
import { termsOf } from '@onduty/text';
import { findWhen, pastPeriod } from '@onduty/time';
import type { Filter, Search } from './reads.js';

export const MAX_QUERY_CHARACTERS = 500;
const MAX_TERMS = 32;

export interface Question {
  words: string;
  /** When and where it is asked, for words such as "yesterday". */
  askedAt: number;
  zone: string;
}

export function searchFor(
  { config }: Employee,
  { words, askedAt, zone }: Question,
  filter: Filter,
  limit: number,
): Search {
  const terms = [...new Set(termsOf(words))].slice(0, MAX_TERMS);
  const people = peopleNamed(config, terms);
  const when = findWhen(words)?.when;
  return {
    filter,
    terms,
    named: {
      terms: people.flatMap(({ name }) => name),
      isSpeaker: ({ person, byEmployee }) =>
        !byEmployee && people.some(({ key }) => isSamePerson(config, key, person)),
      period: when && pastPeriod(when, { now: askedAt, zone, calendar: config.calendar }),
    },
    limit,
  };
}

/** Those of whom one name is whole among the terms. */
export function peopleNamed({ people }: EmployeeConfig, terms: string[]) {
  return Object.entries(people).flatMap(([key, { name = '', aliases }]) =>
    [key, name, name.split(' ')[0] ?? '', ...aliases]
      .map(termsOf)
      .filter((parts) => parts.length > 0 && parts.every((part) => terms.includes(part)))
      .map((parts) => ({ key, name: parts })),
  );
}
