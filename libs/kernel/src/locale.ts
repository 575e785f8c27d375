import type { Itinerary } from '@onduty/time';
import type { Recipient } from './addresses.js';
import type { Language } from './fields.js';

/** What it takes to word something for one reader, with times as their clock shows them. */
export interface Locale {
  language: Language;
  zone: string;
  now: number;
  itinerary?: Itinerary;
}

export function localeOf({ language, zone }: Recipient, now: number): Locale {
  return { language, zone, now };
}
