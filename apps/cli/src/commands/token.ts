import { IssuedToken, Result, Token } from '@onduty/api';
import { connect, expectDone, type EmployeeOption } from '../client.js';
import { sayOnStderr } from '../say.js';
import { print } from '../terminal.js';

export async function issueToken(
  person: string,
  options: EmployeeOption & { scope: string },
): Promise<void> {
  const tokens = (await connect(options)).below('tokens');
  const issued = await tokens.send('POST', IssuedToken, { person, scope: options.scope });
  sayOnStderr(`Token ${issued.id} for ${person}. It is shown only this once.`);
  print([issued.token]);
  expectDone(issued);
}

export async function listTokens(options: EmployeeOption): Promise<void> {
  const tokens = await (await connect(options)).below('tokens').list(Token);
  if (tokens.length === 0) {
    sayOnStderr('There are no tokens.');
    return;
  }
  print(
    tokens.map(({ id, person, scope, createdAt, revokedAt }) =>
      [id, person, scope, revokedAt ? `revoked ${revokedAt}` : `issued ${createdAt}`].join('\t'),
    ),
  );
}

export async function revokeToken(id: string, options: EmployeeOption): Promise<void> {
  const employee = await connect(options);
  expectDone(await employee.below('tokens', id).send('DELETE', Result));
  print([`Revoked ${id}.`]);
}
