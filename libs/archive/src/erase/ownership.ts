import { CATALOGUE, messageReadIn } from '@onduty/employee';
import type { LogEvent } from '@onduty/kernel';
import { userKey } from '@onduty/people';

/** Tells a person's events from everybody else's, given them in the log's order. */
export class Ownership {
  /** By id. */
  readonly theirs = new Set<string>();
  /** Events with their authority and somebody else's words, as when they approved a request. */
  private readonly approved = new Set<string>();
  /** The traces of their tasks. Nothing else links one to its part with another employee. */
  private readonly traces = new Set<string>();

  constructor(private readonly names: (employee: string) => Set<string>) {}

  /** True for one of theirs. */
  take(event: LogEvent): boolean {
    const isTheirs = this.isTheirs(event);
    if (isTheirs) this.theirs.add(event.id);
    else if (this.isFromThem(event)) this.approved.add(event.id);
    if (isTheirs && event.type === 'task.created') this.traces.add(event.traceId);
    return isTheirs;
  }

  private isTheirs(event: LogEvent): boolean {
    // It is the operator's files, without which the employee could not go on.
    if (event.type === 'config.submitted') return false;
    const names = this.names(event.employee);
    if (event.type === 'message.queued' && names.has(event.data.recipient.person)) return true;
    if (event.type === 'lookup.finished' && this.theirs.has(messageReadIn(event.data) ?? ''))
      return true;

    // A run has its routine's words, whoever asked for it.
    if (CATALOGUE[event.type].writer === 'routines') return this.isFromThem(event);
    // Another employee may know them by another name.
    if (event.origin.kind === 'delegation' && this.traces.has(event.traceId)) return true;
    const author = authorOf(event);
    if (author !== undefined) return names.has(author);
    const followsTheirs = this.theirs.has(event.causeId ?? '');
    return followsTheirs || (this.isFromThem(event) && !this.approved.has(event.causeId ?? ''));
  }

  private isFromThem({ employee, origin }: LogEvent): boolean {
    const person =
      'person' in origin ? origin.person : 'owner' in origin ? origin.owner : undefined;
    return person !== undefined && this.names(employee).has(person);
  }
}

/** Whose words an event says that it has, whoever caused it. */
function authorOf({ type, data, origin }: LogEvent): string | undefined {
  switch (type) {
    case 'message.received':
      return 'person' in origin ? origin.person : undefined;
    case 'commitment.made':
    case 'commitment.restored':
      return (data.requester?.recipient ?? data.owner).person;
    case 'task.created':
    case 'approval.requested':
      return data.requester?.recipient.person;
    case 'routine.created':
      return data.owner.recipient.person;
    case 'memory.saved':
    case 'skill.saved':
      return data.person;
    case 'stranger.knocked':
    case 'profile.found':
    case 'group.left':
      return userKey(data);
    default:
      return undefined;
  }
}
