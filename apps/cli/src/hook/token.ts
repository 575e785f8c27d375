import { IssuedToken } from '@onduty/api';
import { readSettings } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';
import { PERSONAL_PREFIX } from '@onduty/people';
import { z } from 'zod';
import type { Connection } from '../agents/connection.js';
import { isTransient, PersonClient, type Me } from '../agents/person-client.js';
import { baseUrl, connect, expectDone, type ClientOptions } from '../client.js';
import { UsageError } from '../errors.js';
import { sayOnStderr } from '../terminal.js';

export interface TokenOptions extends ClientOptions {
  person?: string;
}

type Credentials = Pick<Connection, 'url' | 'token' | 'isOwnToken'>;

const Managed = z.object({ policy: z.object({ manager: z.string() }) });

/** The agent can read whatever its hooks can, so they get a token that can approve nothing. */
export async function tokenForHooks(
  saved: Connection | undefined,
  options: TokenOptions,
): Promise<Credentials & Pick<Me, 'person' | 'language'>> {
  const given = process.env.ONDUTY_TOKEN?.trim();
  const url =
    (process.env.ONDUTY_URL || given ? undefined : saved?.url) ??
    baseUrl(readSettings(process.env));
  const caller = given?.startsWith(PERSONAL_PREFIX)
    ? await new PersonClient({ url, token: given }).me()
    : undefined;
  if (caller && (options.person ?? caller.person) !== caller.person) {
    throw new UsageError(`--person: ONDUTY_TOKEN is the token of ${caller.person}`);
  }
  if (given && caller?.scope === 'agent') {
    const isOwnToken = given === saved?.token && saved.isOwnToken;
    return described({ url, token: given, isOwnToken });
  }

  const wanted = {
    person: caller?.person ?? options.person,
    employee: caller?.employee ?? options.employee,
  };
  if (saved?.url === url && (await isGoodFor(saved, wanted))) return described(saved);

  const employee = await connect({ employee: wanted.employee });
  const person =
    wanted.person ?? (await employee.below('policy').send('GET', Managed)).policy.manager;
  const issued = await employee
    .below('tokens')
    .send('POST', IssuedToken, { person, scope: 'agent' });
  expectDone(issued);
  return described({
    url: baseUrl(readSettings(process.env)),
    token: issued.token,
    isOwnToken: true,
  });
}

async function described({ url, token, isOwnToken }: Credentials) {
  const { person, language } = await new PersonClient({ url, token }).me();
  return { url, token, isOwnToken, person, language };
}

async function isGoodFor(saved: Connection, wanted: Partial<Me>): Promise<boolean> {
  try {
    const { person, employee } = await new PersonClient(saved).me();
    return (wanted.person ?? person) === person && (wanted.employee ?? employee) === employee;
  } catch (error) {
    if (isTransient(error)) throw error;
    return false;
  }
}

/** Hooks can be taken out while Onduty is down. */
export async function revokeOwnToken(connection: Connection): Promise<void> {
  if (!connection.isOwnToken) return;
  await new PersonClient(connection).revokeToken().catch((error: unknown) => {
    if (isTransient(error))
      sayOnStderr(`The hooks' token is deleted here, but not revoked: ${reasonOf(error)}`);
  });
}
