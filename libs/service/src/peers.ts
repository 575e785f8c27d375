import { addAbortSignal } from 'node:stream';
import { json } from 'node:stream/consumers';
import { Inject, Injectable } from '@nestjs/common';
import { reasonOf, type EmployeeState } from '@onduty/kernel';
import { everyShard, shardOf, type Log } from '@onduty/log';
import { Replica } from '@onduty/runtime';
import { z } from 'zod';
import { Holders, TAKEOVER_MS } from './holders.js';
import { Problem, shardUnavailable } from './problem.js';
import { LOG } from './tokens.js';
import type { Tunnel } from './tunnel.js';

const Call = z.object({ request: z.unknown() });

const Reply = z.union([
  z.object({
    fault: z.string(),
    status: z.int().optional(),
    headers: z.record(z.string(), z.string()).optional(),
  }),
  z.object({ answer: z.unknown() }),
]);
type Reply = z.infer<typeof Reply>;

interface Route<Request, Answer> {
  name: string;
  request: z.ZodType<Request>;
  answer: z.ZodType<Answer>;
  withinMs: number;
}

/** Runs a function in the replica of this service that holds a shard. Define it in a constructor. */
@Injectable()
export class Peers {
  constructor(
    @Inject(LOG) private readonly log: Log,
    private readonly replica: Replica,
    private readonly holders: Holders,
  ) {}

  route<Request extends { employee: string }, Answer>(
    route: Route<Request, Answer>,
    handle: (request: Request) => Promise<Answer>,
  ): (request: Request) => Promise<Answer> {
    if (this.replica.isWhole) return handle;
    const call = this.routeByShard(route, (_shard, request) => handle(request));
    return (request) => call(shardOf(request.employee, this.log.shards), request);
  }

  /** For a question about every employee. It fails if a shard does not answer, so that nobody seems gone. */
  gather<Request, Item>(
    route: Omit<Route<Request, Item[]>, 'withinMs'>,
    handle: (employees: EmployeeState[], request: Request) => Item[],
  ): (request: Request) => Promise<Item[]> {
    const { replica, log } = this;
    const call = this.routeByShard({ ...route, withinMs: TAKEOVER_MS }, (shard, request) =>
      Promise.resolve(handle([...replica.view(shard).state.employees.values()], request)),
    );
    return async (request) => {
      const answers = everyShard(log).map((shard) => call(shard, request));
      return (await Promise.all(answers)).flat();
    };
  }

  routeByShard<Request, Answer>(
    { name, withinMs, ...schemas }: Route<Request, Answer>,
    handle: (shard: number, request: Request) => Promise<Answer>,
  ): (shard: number, request: Request) => Promise<Answer> {
    const { holders, replica } = this;
    if (replica.isWhole) return handle;

    async function here(shard: number, request: Request): Promise<Answer> {
      const release = replica.pin(shard);
      if (!release) throw shardUnavailable(shard, 'it has just moved');
      try {
        return await handle(shard, request);
      } finally {
        release();
      }
    }

    async function replyIn(tunnel: Tunnel, shard: number): Promise<Reply> {
      try {
        const { request } = Call.parse(await json(tunnel.iterator({ destroyOnReturn: false })));
        return { answer: await here(shard, schemas.request.parse(request)) };
      } catch (error) {
        const problem = error instanceof Problem ? error : undefined;
        return { fault: reasonOf(error), status: problem?.status, headers: problem?.headers };
      }
    }

    holders.accept(name, (tunnel, shard) => {
      void replyIn(tunnel, shard).then((reply) => tunnel.end(JSON.stringify(reply)));
    });

    return async (shard, request) => {
      const signal = AbortSignal.timeout(withinMs);
      const tunnel = await holders.connect(
        shard,
        name,
        AbortSignal.timeout(Math.min(withinMs, TAKEOVER_MS)),
      );
      if (!tunnel) return here(shard, request);

      addAbortSignal(signal, tunnel).end(JSON.stringify({ request }));
      const reply = Reply.parse(
        await json(tunnel).catch(() => {
          throw shardUnavailable(shard, 'its holder did not answer');
        }),
      );
      if ('answer' in reply) return schemas.answer.parse(reply.answer);
      const { status, fault, headers } = reply;
      throw status ? new Problem(status, fault, headers) : new Error(fault);
    };
  }
}
