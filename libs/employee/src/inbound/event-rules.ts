import type { News } from '@onduty/conversations';
import type { Employee, EventRule } from '@onduty/kernel';
import { managerParty, partyNamed } from '@onduty/people';
import { storable } from '@onduty/secrets';
import { clip, mentions } from '@onduty/text';

/** Something that another system says has happened. */
export interface OutsideEvent {
  /** The same however often it is delivered. */
  id: string;
  type: string;
  source: string;
  actor?: string;
  labels: string[];
  title: string;
  url?: string;
  detail?: string;
}

const MAX_URL_CHARACTERS = 2000;

/** What the first rule that picks an event makes of it. Nothing, for noise. */
export function newsOf(
  employee: Employee,
  rules: EventRule[],
  event: OutsideEvent,
  secrets: readonly string[] = [],
): News | undefined {
  const rule = rules.find((one) => picks(one, event));
  if (!rule) return undefined;

  const kept = (text: string, characters: number) => clip(storable(text, secrets), characters);
  const { source, title, url, detail } = event;
  // A destination waits for the manager's approval, and a person may have left.
  const to =
    (rule.to === undefined ? undefined : partyNamed(employee, rule.to)) ?? managerParty(employee);
  return {
    from: kept(source, 200),
    to,
    items: [
      {
        title: kept(title, 300),
        url: url && url.length <= MAX_URL_CHARACTERS ? storable(url, secrets) : undefined,
        detail: detail && kept(detail, 1000),
      },
    ],
    instruction: rule.instruction,
  };
}

function picks(
  { type, source, labels, keywords, notFrom }: EventRule,
  event: OutsideEvent,
): boolean {
  const isAny = (patterns: string[], text: string) =>
    patterns.some((pattern) => fits(pattern, text));
  const words = `${event.title}\n${event.detail ?? ''}`;
  return (
    isAny(type, event.type) &&
    (!source || isAny(source, event.source)) &&
    (!labels || event.labels.some((label) => isAny(labels, label))) &&
    (!keywords || keywords.some((keyword) => mentions(words, keyword))) &&
    !isAny(notFrom ?? [], event.actor ?? '')
  );
}

/** `*` stands for anything, and every other character for itself, in any case. */
function fits(pattern: string, given: string): boolean {
  const text = given.toLowerCase();
  const [first = '', ...parts] = pattern.toLowerCase().split('*');
  const last = parts.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;

  let at = first.length;
  for (const part of parts) {
    at = text.indexOf(part, at);
    if (at === -1) return false;
    at += part.length;
  }
  return text.slice(at).endsWith(last);
}
