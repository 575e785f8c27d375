import { maskConfig } from '@onduty/employee';
import { startChain, type EmployeeConfig } from '@onduty/kernel';
import { Appender, tickOf, type Replica } from '@onduty/runtime';
import { KnownSecrets, type Infrastructure } from '@onduty/service';
import { sha256 } from '@onduty/text';
import { traceIdFrom } from './trace-id.js';

const ADOPTION_TIMEOUT_MS = 30_000;

export type SubmitConfig = (id: string, config: EmployeeConfig) => Promise<boolean>;

/** The result resolves once the coordinator has adopted a change, or with false if there is none. */
export function configSubmitter(
  {
    log,
    journal,
    clock,
    settings,
    env,
  }: Pick<Infrastructure, 'log' | 'journal' | 'clock' | 'settings' | 'env'>,
  replica: Replica,
): SubmitConfig {
  const secrets = new KnownSecrets(settings, env);
  const appender = new Appender(log, 'api', journal);

  return async (id, given) => {
    const config = maskConfig(given, secrets.of(given));
    const signal = AbortSignal.timeout(ADOPTION_TIMEOUT_MS);
    const digest = sha256(JSON.stringify(config));
    const state = await replica.latest(id, signal);
    if (state?.halted) throw new Error(`${id} is halted: ${state.halted}`);
    const { file, submissions, fileUnanswered, retired } = state?.governance ?? {};
    if (file?.digest === digest && submissions?.size === 0 && !fileUnanswered && !retired)
      return false;

    const emit = startChain(id, { kind: 'operator' }, traceIdFrom(), tickOf(clock));
    const submission = emit('config.submitted', { config, digest });
    const sequence = await appender.append(submission);

    const view = replica.viewOf(id);
    try {
      await view.reached(sequence, signal);
      await view.until(
        () => !replica.employee(id)?.governance.submissions.has(submission.id),
        signal,
      );
    } catch (cause) {
      throw new Error(`${id} was submitted, but no coordinator has adopted it yet`, { cause });
    }
    return true;
  };
}
