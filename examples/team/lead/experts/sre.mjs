// An example expert, which deploys nothing. A real one would call your deployment tool.
import { sample, serve, versionIn, WHICH_VERSION } from './contract.mjs';

// It goes by what the task was granted, and never by the words of the goal.
await serve(async (contract) => {
  const services = await sample('services.json');
  return contract.allowed_actions.includes('release')
    ? release(versionIn(contract), services)
    : health(services);
});

function health(services) {
  const lines = services.map(
    ({ name, version, healthy, replicas }) =>
      `${name} ${version} has ${healthy} of ${replicas} replicas healthy.`,
  );
  return { status: 'completed', summary: lines.join(' ') };
}

async function release(version, services) {
  if (!version) return WHICH_VERSION;
  const suites = (await sample('test-results.json'))[version];
  if (!suites?.every(({ failures }) => failures.length === 0)) {
    return { status: 'failed', summary: `${version} has no clean test run, so it stays out.` };
  }

  const steps = services.map(
    ({ name, version: current }, index) =>
      `${index + 1}. Move ${name} from ${current} to ${version}.`,
  );
  return {
    status: 'completed',
    summary: `Planned the rollout of ${version} to ${services.length} services. Nothing was deployed.`,
    artifacts: [{ name: 'rollout.md', text: steps.join('\n') }],
  };
}
