import { Pairing } from '@onduty/api';
import { platformNamed } from '@onduty/channels';
import type { Employee } from '@onduty/kernel';
import { personOf } from '@onduty/people';
import { connect, expectDone, type ClientOptions } from '../client.js';
import type { Client } from '../http-client.js';
import { report } from '../terminal.js';

export async function pair(person: string | undefined, options: ClientOptions): Promise<void> {
  const employee = await connect(options);
  const pairing = await employee.below('pairings').send('POST', Pairing, { person });
  expectDone(pairing);
  report(options, pairing, [
    `Within an hour, ${pairing.person} sends this to the employee in a direct chat: pair ${pairing.code}`,
  ]);
}

/** For the start: how a manager whom some platform does not know yet can make themselves known. */
export async function invitationFor(
  { id, config }: Employee,
  employees: Client,
): Promise<string | undefined> {
  const known = personOf(config, config.manager)?.channels ?? {};
  const unknownOn = Object.keys(config.accounts).filter((name) => !Object.hasOwn(known, name));
  if (unknownOn.length === 0) return undefined;

  const where = unknownOn.map((name) => platformNamed(name)?.title ?? name).join(' or ');
  const aim = `To be known as ${config.name}'s manager on ${where}`;
  // The code would make whoever reads the log the manager.
  if (!process.stderr.isTTY) return `${aim}, run "onduty pair --employee ${id}".`;
  const { code } = await employees.below(id, 'pairings').send('POST', Pairing, {});
  return `${aim}, send it this in a direct chat within an hour: pair ${code}`;
}
