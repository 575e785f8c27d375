import { applyDecorators, Controller, UseGuards } from '@nestjs/common';
import { ApiBearerAuth, ApiOperation, ApiResponse } from '@nestjs/swagger';
import { AdminGuard, ProblemDocument } from '@onduty/service';
import type { z } from 'zod';

/** A controller under `/v1`, which only the admin token opens. */
export function AdminController(path: string): ClassDecorator {
  return applyDecorators(
    Controller(`v1/${path}`),
    UseGuards(AdminGuard),
    ApiBearerAuth(),
    ApiResponse({ status: 'default', description: 'A refusal', standardSchema: ProblemDocument }),
  );
}

/** Describes a route that answers 200. */
export function Answers(summary: string, schema: z.ZodType): MethodDecorator {
  return applyDecorators(
    ApiOperation({ summary }),
    ApiResponse({ status: 200, description: summary, standardSchema: schema }),
  );
}
