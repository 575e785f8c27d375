import {
  applyDecorators,
  Controller,
  HttpCode,
  UseGuards,
  UseInterceptors,
  type ExecutionContext,
  type NestInterceptor,
  type CallHandler,
} from '@nestjs/common';
import { ApiBearerAuth, ApiHeader, ApiOperation, ApiParam, ApiResponse } from '@nestjs/swagger';
import { TokenGuard } from '@onduty/intake';
import { ProblemDocument } from '@onduty/service';
import { tap } from 'rxjs';
import type { z } from 'zod';
import { RefusalDocument } from './refusal.js';
import { Result } from './requests.js';

/** A controller under `/v1`, which only a token opens. */
export function V1Controller(path: string): ClassDecorator {
  return applyDecorators(
    Controller(`v1/${path}`),
    UseGuards(TokenGuard),
    ApiBearerAuth(),
    ApiResponse({ status: 'default', description: 'A refusal', standardSchema: ProblemDocument }),
  );
}

export function EmployeeController(path = ''): ClassDecorator {
  return applyDecorators(
    V1Controller(`employees/:employee/${path}`),
    ApiParam({ name: 'employee', type: String }),
  );
}

/** Describes a route that answers 204. */
export function NoContent(summary: string, description: string): MethodDecorator {
  return applyDecorators(
    HttpCode(204),
    ApiOperation({ summary }),
    ApiResponse({ status: 204, description }),
  );
}

/** Describes a route that answers 200. */
export function Answers(summary: string, schema: z.ZodType): MethodDecorator {
  return applyDecorators(
    HttpCode(200),
    ApiOperation({ summary }),
    ApiResponse({ status: 200, description: summary, standardSchema: schema }),
  );
}

const acceptedUnlessDone: NestInterceptor<Result> = {
  intercept(context: ExecutionContext, handler: CallHandler<Result>) {
    const reply = context.switchToHttp().getResponse<{ status(code: number): unknown }>();
    return handler.handle().pipe(tap(({ outcome }) => outcome !== 'allowed' && reply.status(202)));
  },
};

/** Describes a route that submits a request, and gives it the status that the verdict calls for. */
export function Acts(summary: string, status = 200, schema: z.ZodType = Result): MethodDecorator {
  return applyDecorators(
    HttpCode(status),
    UseInterceptors(acceptedUnlessDone),
    ApiHeader({
      name: 'Idempotency-Key',
      required: false,
      description: 'For 24 hours, the same request with the same key does nothing more',
    }),
    ApiOperation({ summary }),
    ApiResponse({ status, description: 'It is done', standardSchema: schema }),
    ApiResponse({
      status: 202,
      description: 'It waits for an approval or a verdict',
      standardSchema: schema,
    }),
    ApiResponse({ status: '4XX', description: 'A refusal', standardSchema: RefusalDocument }),
  );
}
