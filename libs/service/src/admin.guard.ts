import { createHash, timingSafeEqual } from 'node:crypto';
import { Inject, Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { requiredSetting } from '@onduty/config';
import type { FastifyRequest } from 'fastify';
import { PLATFORM, type Platform } from './platform.js';
import { Problem } from './problem.js';

/** Digests have one length, which a comparison in constant time needs. */
function digestOf(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}

@Injectable()
export class AdminGuard implements CanActivate {
  private readonly expected: Buffer;

  constructor(@Inject(PLATFORM) { settings }: Platform) {
    this.expected = digestOf(requiredSetting(settings, 'ONDUTY_ADMIN_TOKEN'));
  }

  canActivate(context: ExecutionContext): boolean {
    const { authorization = '' } = context.switchToHttp().getRequest<FastifyRequest>().headers;
    const token = /^Bearer +(.+)$/i.exec(authorization)?.[1];
    if (token && timingSafeEqual(digestOf(token), this.expected)) return true;
    throw new Problem(401, 'Send the admin token as "Authorization: Bearer <token>"', {
      'www-authenticate': 'Bearer',
    });
  }
}
