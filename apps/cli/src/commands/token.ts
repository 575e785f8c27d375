import { IssuedToken, Result, Token } from '@onduty/api';
import { connect, expectDone, type ClientOptions } from '../client.js';
import { report, sayOnStderr } from '../terminal.js';

export async function issueToken(
  person: string,
  options: ClientOptions & { scope: string },
): Promise<void> {
  const tokens = (await connect(options)).below('tokens');
  const issued = await tokens.send('POST', IssuedToken, { person, scope: options.scope });
  sayOnStderr(`Token ${issued.id} for ${person}. It is shown only this once.`);
  report(options, issued, [issued.token]);
  expectDone(issued);
}

export async function listTokens(options: ClientOptions): Promise<void> {
  const tokens = await (await connect(options)).below('tokens').list(Token);
  if (tokens.length === 0) sayOnStderr('There are no tokens.');
  report(
    options,
    tokens,
    tokens.map(({ id, person, scope, createdAt, revokedAt }) =>
      [id, person, scope, revokedAt ? `revoked ${revokedAt}` : `issued ${createdAt}`].join('\t'),
    ),
  );
}

export async function revokeToken(id: string, options: ClientOptions): Promise<void> {
  const employee = await connect(options);
  const result = await employee.below('tokens', id).send('DELETE', Result);
  expectDone(result);
  report(options, result, [`Revoked ${id}.`]);
}
