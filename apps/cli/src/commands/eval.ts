import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadEmployee, referencedSecrets } from '@onduty/config';
import { createModels } from '@onduty/models';
import { systemClock } from '@onduty/runtime';
import { readSuite } from '../eval/read-suite.js';
import { describeReport, isMiss, reportOf } from '../eval/report.js';
import { runSituation, type Result } from '../eval/run.js';
import { print, printableJson, sayOnStderr } from '../terminal.js';

const SHIPPED = new URL('../../../../examples/eval/situations.yaml', import.meta.url);

export async function evaluate(
  file: string | undefined,
  options: { employee: string; json?: boolean },
): Promise<void> {
  const path = file ?? fileURLToPath(SHIPPED);
  const suite = await readSuite(path);
  const { config } = await loadEmployee(options.employee);
  const { model } = config;
  if (!model) throw new Error(`${options.employee}: its employee.yaml has no "model" to evaluate`);

  const { env } = process;
  const { ask } = createModels({ env, now: () => systemClock.now() });
  const access = { ask, clock: systemClock, secrets: referencedSecrets(config, env) };
  const results: Result[] = [];
  // One at a time, so that a provider's rate limit is not what gets measured.
  for (const situation of suite.situations) {
    sayOnStderr(`${results.length + 1}/${suite.situations.length} ${situation.name}`);
    results.push(await runSituation(suite, situation, model, access, dirname(path)));
  }

  const report = reportOf(model, results);
  print(options.json ? [printableJson(report)] : describeReport(report));
  if (results.some(isMiss)) process.exitCode = 1;
}
