import { STATUS_CODES } from 'node:http';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Logger } from 'pino';
import { z } from 'zod';

/** RFC 9457. */
export const ProblemDocument = z
  .object({ type: z.string(), title: z.string(), status: z.int(), detail: z.string() })
  .meta({ id: 'Problem' });

/** A refusal whose `detail` is for the caller to read. */
export class Problem extends Error {
  /** RFC 9457's extension members. */
  readonly members: object = {};

  constructor(
    readonly status: number,
    detail: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(detail);
  }
}

interface Issue {
  message: string;
  path?: readonly (PropertyKey | { key: PropertyKey })[] | undefined;
}

export function invalidRequest(issues: readonly Issue[]): Problem {
  const details = issues.slice(0, 10).map(({ path = [], message }) => {
    const keys = path.map((segment) => String(typeof segment === 'object' ? segment.key : segment));
    return keys.length > 0 ? `${keys.join('.')}: ${message}` : message;
  });
  return new Problem(400, details.join('; '));
}

export const MAX_BODY_BYTES = 1_000_000;

/** What Fastify throws for a request that it cannot read. */
const Unreadable = z.object({ statusCode: z.int().min(400).max(499), message: z.string() });

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly logger: Logger) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<FastifyRequest>();
    const { status, message: detail, headers, members } = this.toProblem(error, request);
    void host
      .switchToHttp()
      .getResponse<FastifyReply>()
      .status(status)
      .headers(headers)
      .type('application/problem+json')
      .send({ type: 'about:blank', title: STATUS_CODES[status], status, detail, ...members });
  }

  private toProblem(error: unknown, request: FastifyRequest): Problem {
    if (error instanceof Problem) return error;
    const refusal =
      error instanceof HttpException
        ? { statusCode: error.getStatus(), message: error.message }
        : Unreadable.safeParse(error).data;
    if (refusal?.statusCode === 413)
      return new Problem(
        413,
        `The body is over the limit of ${request.routeOptions.bodyLimit / 1e6} MB`,
      );
    if (refusal) return new Problem(refusal.statusCode, refusal.message);

    this.logger.error({ err: error }, 'the request failed');
    return new Problem(500, 'The request failed; the service log has the cause');
  }
}

export function shardUnavailable(shard: number, reason: string): Problem {
  const detail = `Shard ${shard} is unavailable: ${reason}. Try again shortly`;
  return new Problem(503, detail, { 'retry-after': '1' });
}
