import type { Action, LogEvent, Origin } from '@onduty/kernel';
import { indented, quoted } from './terminal.js';

/** A heading for each event, with what matters of it below. */
export function tellStory(events: LogEvent[]): string[] {
  return events.flatMap((event) => [
    `${event.at}  ${event.type}  ${event.id}`,
    ...indented(detailsOf(event)),
  ]);
}

export function nameOrigin(origin: Origin): string {
  return origin.kind === 'person' ? origin.person : `the ${origin.kind}`;
}

export function describeAction({ type, ...fields }: Action): string {
  return `${type} ${describeFields(fields)}`;
}

function describeFields(fields: object): string {
  return Object.entries(fields)
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
    .join(' ');
}

function detailsOf({ type, origin, data }: LogEvent): string[] {
  switch (type) {
    case 'message.received':
      return [
        `${nameOrigin(origin)} ${data.forwarded === undefined ? 'wrote in' : 'forwarded to'} ${data.address.conversation}:`,
        ...quoted(data.forwarded ?? data.text),
      ];
    case 'request.submitted':
      return [`${nameOrigin(origin)} asked through the API:`, ...data.actions.map(describeAction)];
    case 'config.submitted':
      return [`the folder of ${data.config.name}`];
    case 'model.called':
      return [
        ...data.prompt.flatMap(({ role, text }) => [
          `${data.model} saw (${role}):`,
          ...quoted(text),
        ]),
        ...(data.output === undefined ? [] : [`${data.model} proposed:`, ...quoted(data.output)]),
        ...(data.problem === undefined ? [] : ['It could not be used:', ...quoted(data.problem)]),
        `${data.spent.tokens} tokens`,
      ];
    case 'lookup.finished':
      return [
        `${data.tool} was given:`,
        ...quoted(data.arguments),
        data.failed ? 'It failed:' : `It found${data.outsideText ? ' outside text' : ''}:`,
        ...quoted(data.result),
      ];
    case 'decision.made':
      return [
        `${data.decision} by ${data.by}, because:`,
        ...quoted(data.reason),
        ...data.actions.map(describeAction),
      ];
    case 'verdict.reached':
      return [
        `${data.outcome} by the rule ${data.rule}, under policy version ${data.policyVersion}`,
        ...(data.refusals ?? []).map(
          ({ action, rule }) => `action ${action + 1} is refused by the rule ${rule}`,
        ),
        ...(data.error === undefined ? [] : quoted(data.error)),
      ];
    case 'message.queued':
      return [`${data.kind} for ${data.address.conversation}:`, ...quoted(data.text)];
    case 'send.confirmed':
      return [
        `the channel confirmed it${data.receiptId ? `, with the receipt ${data.receiptId}` : ''}`,
      ];
    default:
      return Object.keys(data).length > 0 ? [describeFields(data)] : [];
  }
}
