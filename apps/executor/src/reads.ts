import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { sourceSecrets } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';
import type { Broker } from '@onduty/log';
import { maskAnswer } from '@onduty/routines';
import { callTool, overMaxPayload, readSource } from '@onduty/sources';
import {
  HINT_WAIT_MS,
  ReadAnswer,
  readSubject,
  type ReadAssignment,
  type ReadHint,
  type ReadReport,
} from '@onduty/work';
import type { Logger } from 'pino';

const BEAT_EVERY_MS = 2000;

interface ReadOptions {
  pool: string;
  /** Where the `${NAME}` references in a source are read. */
  env: NodeJS.ProcessEnv;
  logger: Logger;
}

type Send = (report: ReadReport) => Promise<ReadAssignment | undefined>;

/** Reads a source that runs a program, or calls a tool. Whoever waits offers a dropped read again. */
export async function takeRead(
  { pool, env, logger }: ReadOptions,
  { readId }: ReadHint,
  broker: Broker,
  cancelling: AbortSignal,
): Promise<void> {
  const send = sender(broker, readSubject(pool, readId));
  const claimId = randomUUID();
  const over = new AbortController();
  const cancel = () => over.abort(new Error('the worker is shutting down'));
  cancelling.addEventListener('abort', cancel, { signal: over.signal });
  try {
    const assignment = await send({ kind: 'claim', claimId });
    if (!assignment) throw new Error('the claim brought no assignment');
    keepBeating(send, claimId, over.signal).catch((error: unknown) => over.abort(error));

    const reading = await read(assignment, env, over.signal);
    over.signal.throwIfAborted();
    const tooLarge = overMaxPayload('language' in assignment ? assignment.language : 'en');
    await send({ kind: 'result', reading: fits(reading, broker) ? reading : tooLarge });
    logger.debug({ readId, ok: reading.ok }, 'read ended');
  } catch (error) {
    logger.info({ readId, reason: reasonOf(error) }, 'read dropped');
  } finally {
    over.abort();
  }
}

/** It is masked here, since the services may not know this worker's secrets. */
async function read(assignment: ReadAssignment, env: NodeJS.ProcessEnv, signal: AbortSignal) {
  const context = { env, now: Date.now, signal };
  if ('call' in assignment) {
    const { call } = assignment;
    return maskAnswer(await callTool(call, context), sourceSecrets(call, env));
  }
  const { source, position, language } = assignment;
  const reading = await readSource(source, position, { ...context, language });
  return maskAnswer(reading, sourceSecrets(source, env));
}

/** Its requests reject once the read is not wanted of this worker, or nobody waits for it. */
function sender({ connection }: Broker, subject: string): Send {
  return async (report) => {
    // A result may be megabytes, on a slow line.
    const timeout = (report.kind === 'result' ? 3 : 1) * HINT_WAIT_MS;
    const reply = await connection.request(subject, JSON.stringify(report), { timeout });
    const answer = ReadAnswer.parse(reply.json());
    if ('refused' in answer) throw new Error(answer.refused);
    return answer.assignment;
  };
}

async function keepBeating(send: Send, claimId: string, signal: AbortSignal): Promise<never> {
  for (;;) {
    await sleep(BEAT_EVERY_MS, undefined, { signal });
    await send({ kind: 'heartbeat', claimId });
  }
}

function fits(reading: object, { connection }: Broker): boolean {
  const bytes = Buffer.byteLength(JSON.stringify({ kind: 'result', reading }));
  return bytes <= (connection.info?.max_payload ?? Infinity);
}
