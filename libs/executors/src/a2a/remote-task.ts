import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { SendMessageRequest, TaskState, type Task } from '@a2a-js/sdk';
import type { Client } from '@a2a-js/sdk/client';
import { A2AError } from '@a2a-js/sdk/errors';
import { deadline } from '@onduty/net';
import type { Contract } from '@onduty/tasks';
import { z } from 'zod';
import type { Execution } from '../attempt.js';
import { notesOf, notesSince, readCheckpoint } from '../checkpoint.js';
import { failed, type Result } from '../result.js';
import { messageOf } from '../text.js';
import { clientFor, Declined, type RemoteRunner } from './client.js';
import { answerOf, remoteResultOf, textOfParts } from './replies.js';

const Saved = z.object({
  taskId: z.string(),
  contextId: z.string(),
  /** Tells the question that has been answered from the next one. */
  question: z.string(),
  notes: z.array(z.string()),
});
type Saved = z.infer<typeof Saved>;

const FIRST_POLL_MS = 100;
const LONGEST_POLL_MS = 2000;
const REQUEST_MS = 20_000;
const OUT_OF_REACH_MS = 60_000;
const CANCEL_MS = 2000;

export async function runRemote(runner: RemoteRunner, attempt: Execution): Promise<Result> {
  const saved = readCheckpoint(Saved, attempt);
  const client = await clientFor(runner, attempt).catch((cause: unknown) => {
    throw new Error("The remote agent's card could not be read", { cause });
  });
  attempt.signal.throwIfAborted();

  const request = await requestOf(attempt, saved);
  let reply;
  try {
    reply = await client.sendMessage(request, { signal: attempt.signal });
  } catch (error) {
    if (error instanceof Declined || error instanceof A2AError) {
      return failed(`The remote agent did not take the task: ${messageOf(error)}`);
    }
    return untold(attempt, `The remote agent did not answer: ${messageOf(error)}`);
  }
  if ('messageId' in reply) return answerOf(textOfParts(reply.parts));

  try {
    return await follow(client, reply, attempt, saved);
  } catch (error) {
    const cause = messageOf(attempt.signal.aborted ? attempt.signal.reason : error);
    if (await cancel(client, reply)) return failed(cause);
    return untold(attempt, `${cause}\nThe remote task ${reply.id} may still be running.`);
  }
}

function untold({ assignment }: Execution, summary: string): Result {
  return { status: assignment.writes ? 'unknown' : 'failed', summary };
}

async function requestOf(
  attempt: Execution,
  saved: Saved | undefined,
): Promise<SendMessageRequest> {
  const { contract } = attempt.assignment;
  const parts = saved
    ? [{ text: notesSince(saved.notes, attempt).join('\n') }]
    : await partsOf(contract);
  const { taskId, contextId } = saved ?? {};
  return SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: 'ROLE_USER', taskId, contextId, parts },
    configuration: { returnImmediately: true },
  });
}

/** A path on this worker means nothing to a remote agent, which gets each file as a part. */
async function partsOf(contract: Contract): Promise<object[]> {
  const { files } = contract.input_context;
  const context = {
    ...contract.input_context,
    files: files?.map((file) => ({ ...file, path: undefined })),
  };
  const parts: object[] = [
    { text: contract.delegated_goal },
    { data: { ...contract, input_context: context }, mediaType: 'application/json' },
  ];
  for (const { name: filename, media_type: mediaType, path } of files ?? []) {
    if (path !== undefined)
      parts.push({ raw: await readFile(path, 'base64'), filename, mediaType });
  }
  return parts;
}

async function follow(
  client: Client,
  accepted: Task,
  attempt: Execution,
  saved: Saved | undefined,
): Promise<Result> {
  const { signal, options } = attempt;
  let task = accepted;
  let heardAt = options.now();
  let reported: string | undefined;

  for (let waitMs = FIRST_POLL_MS; ; waitMs = Math.min(waitMs * 2, LONGEST_POLL_MS)) {
    const outcome = remoteResultOf(task);
    const stamp = stampOf(task);
    if (outcome && task.status?.state !== TaskState.TASK_STATE_INPUT_REQUIRED) return outcome;
    if (outcome && stamp !== saved?.question) {
      const { id: taskId, contextId } = task;
      const next: Saved = { taskId, contextId, question: stamp, notes: notesOf(attempt) };
      return { ...outcome, checkpoint: JSON.stringify(next) };
    }
    if (!outcome && stamp !== reported) attempt.report(textOfParts(task.status?.message?.parts));
    reported = stamp;

    await sleep(waitMs, undefined, { signal });
    const limit = deadline(signal, REQUEST_MS);
    try {
      task = await client.getTask({ tenant: '', id: task.id }, { signal: limit.signal });
      heardAt = options.now();
    } catch (cause) {
      if (options.now() - heardAt < OUT_OF_REACH_MS) continue;
      throw new Error('The remote agent is out of reach', { cause });
    } finally {
      limit.release();
    }
  }
}

function stampOf({ status }: Task): string {
  return status?.message?.messageId ?? status?.timestamp ?? '';
}

/** Whether the agent confirmed that it has stopped. */
async function cancel(client: Client, { id }: Task): Promise<boolean> {
  const signal = AbortSignal.timeout(CANCEL_MS);
  const task = await client
    .cancelTask({ tenant: '', id, metadata: undefined }, { signal })
    .catch(() => undefined);
  return task?.status?.state === TaskState.TASK_STATE_CANCELED;
}
