import type { Peers } from '@onduty/service';
import {
  ANSWER_WITHIN_MS,
  Claim,
  ClaimAnswer,
  FILE_WITHIN_MS,
  FileAnswer,
  FileRequest,
  Heartbeat,
  HeartbeatAnswer,
  Return,
  ReturnAnswer,
} from '@onduty/work';
import { z } from 'zod';
import { FilePart, FoundFile, type Gateway } from './gateway.js';

/** For the answers that also wait for the object store. */
const SLOW_MS = 3 * ANSWER_WITHIN_MS;

/** A worker's request reaches any coordinator, and is answered by the one that holds its shard. */
export function routesTo(gateway: Gateway, peers: Peers) {
  const PoolsClaim = Claim.extend({ pool: z.string() });
  return {
    claim: peers.route(
      { name: 'claim', request: PoolsClaim, answer: ClaimAnswer, withinMs: SLOW_MS },
      ({ pool, ...claim }) => gateway.claim(pool, claim),
    ),
    findFile: peers.route(
      { name: 'find-file', request: FileRequest, answer: FoundFile, withinMs: ANSWER_WITHIN_MS },
      (request) => gateway.findFile(request),
    ),
    readFile: peers.route(
      {
        name: 'read-file',
        request: FilePart,
        answer: FileAnswer,
        withinMs: FILE_WITHIN_MS + SLOW_MS,
      },
      (part) => gateway.readFile(part),
    ),
    heartbeat: peers.route(
      {
        name: 'heartbeat',
        request: Heartbeat,
        answer: HeartbeatAnswer,
        withinMs: ANSWER_WITHIN_MS,
      },
      (beat) => gateway.heartbeat(beat),
    ),
    result: peers.route(
      { name: 'result', request: Return, answer: ReturnAnswer, withinMs: 2 * SLOW_MS },
      (returned) => gateway.result(returned),
    ),
  };
}
