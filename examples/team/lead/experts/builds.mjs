// A real expert, which asks GitHub for a repository's latest workflow runs.
// GITHUB_TOKEN is only a placeholder here. The sandbox's proxy swaps the token in.
const { GITHUB_API_URL, GITHUB_REPOSITORY, GITHUB_TOKEN } = process.env;
const FAILED = ['failure', 'timed_out', 'startup_failure'];

const result = await check().catch((error) => ({
  status: 'failed',
  summary: `GitHub could not be read: ${(error.cause ?? error).message}`,
}));
console.log(JSON.stringify(result));

async function check() {
  const path = `/repos/${GITHUB_REPOSITORY}/actions/runs?status=completed&per_page=10`;
  const response = await fetch(GITHUB_API_URL + path, {
    headers: { accept: 'application/vnd.github+json', authorization: `Bearer ${GITHUB_TOKEN}` },
  });
  if (!response.ok) throw new Error(`HTTP ${response.status} for ${GITHUB_REPOSITORY}.`);

  const { workflow_runs: runs } = await response.json();
  const failed = runs.filter(({ conclusion }) => FAILED.includes(conclusion));
  return {
    status: 'completed',
    summary: `${failed.length} of the last ${runs.length} runs in ${GITHUB_REPOSITORY} failed.`,
    risks: failed.map((run) => `${run.name} failed on ${run.head_branch}: ${run.html_url}`),
  };
}
