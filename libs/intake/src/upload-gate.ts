import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { RouteConfig, type FastifyAdapter } from '@nestjs/platform-fastify';
import { MAX_BYTES_OF_FILES } from '@onduty/conversations';
import { TokenGuard, type GuardedRequest } from './token.guard.js';

/** Marks a route whose body has room for a message's files, in base64. */
export const TakesFiles = () =>
  RouteConfig({ bodyLimit: MAX_BYTES_OF_FILES * 1.5, takesFiles: true });

/** Nest runs guards once a body is parsed. So large a one is not even read without a token. */
@Injectable()
export class UploadGate implements OnModuleInit {
  constructor(
    private readonly host: HttpAdapterHost<FastifyAdapter>,
    private readonly guard: TokenGuard,
  ) {}

  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance();
    fastify.addHook<{ Params: GuardedRequest['params'] }>('onRequest', async (request) => {
      if ('takesFiles' in request.routeOptions.config) await this.guard.authenticate(request);
    });
  }
}
