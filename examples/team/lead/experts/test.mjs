// An example expert. A real one would run your tests, or ask your CI.
import { sample, serve, versionIn, WHICH_VERSION } from './contract.mjs';

await serve(async (contract) => {
  const version = versionIn(contract);
  if (!version) return WHICH_VERSION;
  const suites = (await sample('test-results.json'))[version];
  if (!suites) {
    const summary = `No recent test run is recorded for ${version}. Ask the archive instead.`;
    return { status: 'failed', summary };
  }

  const passed = suites.reduce((sum, suite) => sum + suite.passed, 0);
  const failures = suites.flatMap(({ suite, failures }) =>
    failures.map((name) => `${suite}: ${name}`),
  );
  return {
    status: 'completed',
    summary: `In ${version}, ${passed} tests passed and ${failures.length} failed.`,
    artifacts: [{ name: 'test-results.json', text: JSON.stringify(suites, null, 2) }],
    risks: failures.map((failure) => `Fails: ${failure}`),
    findings: { ready_to_ship: failures.length === 0 ? 'yes' : 'no' },
  };
});
