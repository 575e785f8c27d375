import { Inject, Injectable } from '@nestjs/common';
import { SharedFile } from '@onduty/attachments';
import { DownloadFailed, Files } from '@onduty/channels';
import { expandReferences } from '@onduty/config';
import { following, isHired, type Emit, type Employee } from '@onduty/kernel';
import type { BlobStore, Log } from '@onduty/log';
import { Appender, Journal, Replica, tickOf, type Clock } from '@onduty/runtime';
import { BODIES, CLOCK, ENV, KnownSecrets, LOG } from '@onduty/service';
import {
  assignmentFor,
  causeFor,
  filesOfTask,
  fitted,
  HeartbeatThrottle,
  nudgesFor,
  offersOf,
  pendingClaim,
  standingOf,
  storedResult,
} from '@onduty/tasks';
import { sha256 } from '@onduty/text';
import {
  ANSWER_WITHIN_MS,
  FILE_WITHIN_MS,
  type Claim,
  type ClaimAnswer,
  type FileAnswer,
  FileRequest,
  Refusal,
  type Heartbeat,
  type HeartbeatAnswer,
  type Return,
  type ReturnAnswer,
  type Ticket,
} from '@onduty/work';
import { z } from 'zod';

const NOT_ON_OFFER = { refused: 'the attempt is not on offer to this pool' };
const NOT_YOURS = { refused: 'the attempt was not claimed with this secret' };
const NOT_WANTED = { refused: 'the attempt is no longer wanted' };
const NO_SUCH_FILE = { refused: 'The task has no such file.' };

export const FoundFile = z.union([Refusal, SharedFile]);
type FoundFile = z.infer<typeof FoundFile>;

export const FilePart = SharedFile.extend(FileRequest.pick({ offset: true, length: true }).shape);
type FilePart = z.infer<typeof FilePart>;

/** Writes down what workers say, and answers them from state. It decides nothing itself. */
@Injectable()
export class Gateway {
  private readonly appender: Appender;
  private readonly files: Files;
  private readonly throttle = new HeartbeatThrottle();

  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOG) log: Log,
    @Inject(BODIES) private readonly bodies: BlobStore,
    journal: Journal,
    private readonly secrets: KnownSecrets,
    private readonly replica: Replica,
    @Inject(ENV) env: NodeJS.ProcessEnv,
  ) {
    const expand = (text: string) => expandReferences(text, env);
    this.files = new Files(bodies, { expand, now: () => clock.now() });
    this.appender = new Appender(log, 'workers', journal, clock);
  }

  async claim(pool: string, claim: Claim): Promise<ClaimAnswer> {
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    const state = await this.latest(claim, signal);
    if (!state) return NOT_ON_OFFER;

    const reportId =
      pendingClaim(state, sha256(claim.secret)) ?? (await this.enter(state, pool, claim, signal));
    if (reportId !== undefined) {
      await this.replica.viewOf(state.id).until(() => !state.tasks.reports.has(reportId), signal);
    }
    if (standing(state, claim) !== 'running') return NOT_ON_OFFER;

    const { checkpointRef, ...assignment } = assignmentFor(state, claim.taskId);
    return { assignment: { ...assignment, checkpoint: await this.checkpoint(checkpointRef) } };
  }

  async findFile({ index, ...ticket }: FileRequest): Promise<FoundFile> {
    const state = await this.latest(ticket);
    if (!state || standing(state, ticket) !== 'running') return NOT_WANTED;
    return filesOfTask(state, ticket.taskId)[index] ?? NO_SUCH_FILE;
  }

  /** Apart from finding it, because with a delegation it was sent to another employee. */
  async readFile({ offset, length, ...file }: FilePart): Promise<FileAnswer> {
    const receiver = await this.latest(file);
    if (!receiver) return NO_SUCH_FILE;

    try {
      const bytes = await this.files.bytesOf(receiver, file, AbortSignal.timeout(FILE_WITHIN_MS));
      const data = Buffer.from(bytes.subarray(offset, offset + length)).toString('base64');
      return { data, size: bytes.length };
    } catch (error) {
      if (error instanceof DownloadFailed) return { refused: error.message };
      throw error;
    }
  }

  async heartbeat(beat: Heartbeat): Promise<HeartbeatAnswer> {
    const state = await this.latest(beat);
    if (!state || standing(state, beat) !== 'running') return NOT_WANTED;

    const { taskId, attempt, spent } = beat;
    const key = sha256(beat.secret);
    const noted = this.throttle.admits(key, beat, this.clock.now());
    if (noted) {
      const progress = beat.progress && fitted(beat.progress, 500, this.secrets.of(state.config));
      const heard = this.about(state, taskId)('work.heard', { taskId, attempt, progress, spent });
      await this.appender.append(heard).catch((error: unknown) => {
        this.throttle.forget(key);
        throw error;
      });
    }
    return { nudges: nudgesFor(state, taskId), noted };
  }

  async result({ delivered, ...ticket }: Return): Promise<ReturnAnswer> {
    const state = await this.latest(ticket);
    if (!state || standing(state, ticket) === 'not-yours') return NOT_YOURS;

    const { result, bodies } = storedResult(delivered, this.secrets.of(state.config));
    for (const [name, body] of bodies) await this.bodies.put(name, Buffer.from(body));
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

    const worker = fitted(claim.worker, 100, this.secrets.of(state.config));
    const data = { taskId, attempt, pool, worker, secretDigest: sha256(claim.secret) };
    const claimed = this.about(state, taskId)('work.claimed', data);
    await this.replica.viewOf(state.id).reached(await this.appender.append(claimed), signal);
    return claimed.id;
  }

  /** Another replica may have answered this worker last, and be further on. */
  private async latest(
    { employee }: { employee: string },
    signal = AbortSignal.timeout(ANSWER_WITHIN_MS),
  ) {
    const state = await this.replica.latest(employee, signal);
    // Its state is behind the log, so a refusal could lose a result.
    if (state?.halted) throw new Error(`${employee} is halted`);
    return state && isHired(state) ? state : undefined;
  }

  private about(state: Employee, taskId: string): Emit {
    const cause = causeFor(state, taskId);
    if (!cause) throw new Error(`task ${taskId} is gone`);
    return following(cause, tickOf(this.clock));
  }

  private async checkpoint(ref: string | undefined): Promise<string | undefined> {
    if (ref === undefined) return undefined;
    const body = await this.bodies.get(ref);
    // Starting afresh could repeat what was done before it.
    if (!body) throw new Error(`the checkpoint ${ref} is missing from the object store`);
    return new TextDecoder().decode(body);
  }
}

function standing(state: Employee, { taskId, attempt, secret }: Ticket) {
  return standingOf(state, { taskId, attempt, secretDigest: sha256(secret) });
}
