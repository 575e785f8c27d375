// An example expert. A real one would ask your issue tracker.
import { sample, serve, versionIn, WHICH_VERSION } from './contract.mjs';

await serve(async (contract) => {
  const version = versionIn(contract);
  if (!version) return WHICH_VERSION;
  const changes = (await sample('changes.json'))[version];
  if (!changes) return { status: 'failed', summary: `No changes are listed for ${version}.` };

  const open = changes.filter(({ signedOff }) => !signedOff);
  const notes = [`# ${version}`, '', ...changes.map(({ title }) => `- ${title}`)].join('\n');
  return {
    status: 'completed',
    summary: `${changes.length - open.length} of ${changes.length} changes in ${version} are signed off.`,
    artifacts: [{ name: 'release-notes.md', text: notes }],
    risks: open.map(({ title }) => `Not signed off: ${title}`),
    findings: { ready_to_ship: open.length === 0 ? 'yes' : 'no' },
  };
});
