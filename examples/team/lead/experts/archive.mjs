// An example expert, which has the test results that `test` no longer keeps.
import { sample, serve, versionIn, WHICH_VERSION } from './contract.mjs';

await serve(async (contract) => {
  const version = versionIn(contract);
  if (!version) return WHICH_VERSION;
  const run = (await sample('archive.json'))[version];
  if (!run) return { status: 'failed', summary: `The archive has nothing on ${version}.` };

  return {
    status: 'completed',
    summary: `The archived run of ${version} had ${run.passed} passes and ${run.failed} failures.`,
    findings: { ready_to_ship: run.failed === 0 ? 'yes' : 'no' },
  };
});
