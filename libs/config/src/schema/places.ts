import { allowEntry } from '@onduty/kernel';
import { scalar, text } from './values.js';

export const path = text.regex(/^(\/|~\/|~$)/, 'expected a path that starts with / or ~/');

function withoutPort(host: string): string {
  return /^(\[.*\]|[^:]*):\d+$/.exec(host)?.[1] ?? host;
}

export const host = scalar(
  'a host such as example.com, *.example.com or 127.0.0.1:8080',
  (typed) => {
    const name = withoutPort(typed);
    const entry = allowEntry(name);
    if (entry === undefined || name === typed) return entry;
    const port = Number(typed.slice(name.length + 1));
    return port > 0 && port <= 65_535 ? `${entry}:${port}` : undefined;
  },
);
