// A worker of one program, for tests that need its own directory, its own trust, or its death.
import { inFreshDirectory, startProgram } from '@onduty/sandbox';

const { command, env, sandbox, writes } = JSON.parse(process.argv[2]);
await inFreshDirectory(async (directory) => {
  const confinement = { sandbox, writes, workerEnv: process.env };
  const { child, ended } = await startProgram({ command, directory, env, confinement });
  child.stdout.pipe(process.stdout);
  child.stderr.pipe(process.stderr);
  await ended;
});
