import { Inject, Injectable } from '@nestjs/common';
import { following, type Emit } from '@onduty/events';
import { knownSecrets, type SecretsOf } from '@onduty/intake';
import { Appender, momentOf, Replica } from '@onduty/runtime';
import { PLATFORM, type Platform } from '@onduty/service';
import { isHired, type Employee } from '@onduty/state';
import {
  ANSWER_WITHIN_MS,
  type Claim,
  type ClaimAnswer,
  type Heartbeat,
  type HeartbeatAnswer,
  type Return,
  type ReturnAnswer,
  type Ticket,
} from '@onduty/work';
import { assignmentFor, causeFor, nudgesFor, offersOf, standingOf } from '../tasks/standing.js';
import { Hearing } from './hearing.js';
import { fitted, sha256, storedResult } from './stored-result.js';

const NOT_ON_OFFER = { refused: 'the attempt is not on offer to this pool' };
const NOT_YOURS = { refused: 'the attempt was not claimed with this secret' };
const NOT_WANTED = { refused: 'the attempt is no longer wanted' };

/** Writes down what workers say, and answers them from state. It decides nothing itself. */
@Injectable()
export class Gateway {
  private readonly appender: Appender;
  private readonly secretsOf: SecretsOf;
  private readonly hearing = new Hearing();

  constructor(
    @Inject(PLATFORM) private readonly platform: Platform,
    private readonly replica: Replica,
  ) {
    this.appender = new Appender(platform.log, 'workers', platform.journal, platform.clock);
    this.secretsOf = knownSecrets(platform);
  }

  async claim(pool: string, claim: Claim): Promise<ClaimAnswer> {
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    const state = await this.latest(claim, signal);
    if (!state) return NOT_ON_OFFER;

    const reportId = pendingClaim(state, claim) ?? (await this.enter(state, pool, claim, signal));
    if (reportId !== undefined) {
      await this.replica.viewOf(state.id).until(() => !state.tasks.reports.has(reportId), signal);
    }
    if (standing(state, claim) !== 'running') return NOT_ON_OFFER;

    const { checkpointRef, ...assignment } = assignmentFor(state, claim.taskId);
    return { assignment: { ...assignment, checkpoint: await this.checkpoint(checkpointRef) } };
  }

  async heartbeat(beat: Heartbeat): Promise<HeartbeatAnswer> {
    const state = await this.latest(beat);
    if (!state || standing(state, beat) !== 'running') return NOT_WANTED;

    const { taskId, attempt, spent } = beat;
    const key = sha256(beat.secret);
    const noted = this.hearing.admits(key, beat, this.platform.clock.now());
    if (noted) {
      const progress = beat.progress && fitted(beat.progress, 500, this.secretsOf(state.config));
      const heard = this.about(state, taskId)('work.heard', { taskId, attempt, progress, spent });
      await this.appender.append(heard).catch((error: unknown) => {
        this.hearing.forget(key);
        throw error;
      });
    }
    return { nudges: nudgesFor(state, taskId), noted };
  }

  async result({ delivered, ...ticket }: Return): Promise<ReturnAnswer> {
    const state = await this.latest(ticket);
    if (!state || standing(state, ticket) === 'not-yours') return NOT_YOURS;

    const { result, bodies } = storedResult(delivered, this.secretsOf(state.config));
    for (const [name, body] of bodies) await this.platform.bodies.put(name, Buffer.from(body));
    const { taskId, attempt } = ticket;
    const data = { taskId, attempt, result, spent: delivered.spent };
    await this.appender.append(this.about(state, taskId)('work.returned', data));
    return { recorded: true };
  }

  /** Logs a claim that might succeed, and resolves with its id once it is folded. */
  private async enter(state: Employee, pool: string, claim: Claim, signal: AbortSignal) {
    const { taskId, attempt } = claim;
    const onOffer = offersOf(state).some(
      (offer) => offer.taskId === taskId && offer.attempt === attempt && offer.pool === pool,
    );
    if (!onOffer) return undefined;

    const worker = fitted(claim.worker, 100, this.secretsOf(state.config));
    const data = { taskId, attempt, pool, worker, secretDigest: sha256(claim.secret) };
    const claimed = this.about(state, taskId)('work.claimed', data);
    await this.replica.viewOf(state.id).reached(await this.appender.append(claimed), signal);
    return claimed.id;
  }

  /** Another replica may have answered this worker last, and be further on. */
  private async latest({ employee }: Ticket, signal = AbortSignal.timeout(ANSWER_WITHIN_MS)) {
    const state = await this.replica.latest(employee, signal);
    // Its state is behind the log, so a refusal could lose a result.
    if (state?.halted) throw new Error(`${employee} is halted`);
    return state && isHired(state) ? state : undefined;
  }

  private about(state: Employee, taskId: string): Emit {
    const cause = causeFor(state, taskId);
    if (!cause) throw new Error(`task ${taskId} is gone`);
    return following(cause, momentOf(this.platform.clock));
  }

  private async checkpoint(ref: string | undefined): Promise<string | undefined> {
    if (ref === undefined) return undefined;
    const body = await this.platform.bodies.get(ref);
    // Starting afresh could repeat what was done before it.
    if (!body) throw new Error(`the checkpoint ${ref} is missing from the object store`);
    return new TextDecoder().decode(body);
  }
}

function standing(state: Employee, { taskId, attempt, secret }: Ticket) {
  return standingOf(state, { taskId, attempt, secretDigest: sha256(secret) });
}

/** The same claim, made before and still without a verdict. */
function pendingClaim({ tasks }: Employee, { secret }: Claim): string | undefined {
  const digest = sha256(secret);
  for (const report of tasks.reports.values()) {
    if (report.type === 'work.claimed' && report.data.secretDigest === digest) return report.id;
  }
  return undefined;
}
