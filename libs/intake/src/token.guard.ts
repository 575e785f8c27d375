import { timingSafeEqual } from 'node:crypto';
import {
  createParamDecorator,
  Inject,
  Injectable,
  SetMetadata,
  type CanActivate,
  type ExecutionContext,
} from '@nestjs/common';
import { requiredSetting } from '@onduty/config';
import { Replica } from '@onduty/runtime';
import { PLATFORM, Problem, type Platform } from '@onduty/service';
import { digestOf, holderOf, PERSONAL_PREFIX, type Caller, type TokenHolder } from './caller.js';
import { checkRunning, Roster } from './roster.js';

interface GuardedRequest {
  method: string;
  headers: { authorization?: string };
  params: { employee?: string };
  caller?: Caller;
}

const FOR_OVERSEERS = Symbol('ForOverseers');
const ONLY_READS = Symbol('OnlyReads');

/** Marks a route that shows everybody's business, and so is for the manager and the operator. */
export const ForOverseers = () => SetMetadata(FOR_OVERSEERS, true);

/** Marks a route that changes nothing, though it is not a GET. */
export const OnlyReads = () => SetMetadata(ONLY_READS, true);

/** Gives a handler the `Caller` whom the guard let in. */
export const Calling = createParamDecorator(
  (_data: unknown, context: ExecutionContext) => requestIn(context).caller,
);

@Injectable()
export class TokenGuard implements CanActivate {
  private readonly adminDigest: Buffer;

  constructor(
    @Inject(PLATFORM) { settings }: Platform,
    private readonly replica: Replica,
    private readonly roster: Roster,
  ) {
    this.adminDigest = Buffer.from(digestOf(requiredSetting(settings, 'ONDUTY_ADMIN_TOKEN')));
  }

  canActivate(context: ExecutionContext): true | Promise<true> {
    const request = requestIn(context);
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
    // Digests have one length, which a comparison in constant time needs.
    const digest = digestOf(token);
    if (timingSafeEqual(Buffer.from(digest), this.adminDigest)) {
      request.caller = { kind: 'operator' };
      return true;
    }
    if (!token.startsWith(PERSONAL_PREFIX)) throw unauthorized();
    return this.admitPerson(context, digest);
  }

  private async admitPerson(context: ExecutionContext, digest: string): Promise<true> {
    const request = requestIn(context);
    const isMarked = (mark: symbol) => Reflect.hasMetadata(mark, context.getHandler());
    const holder = await this.findHolder(digest, request.params.employee ?? this.issuerOf(digest));

    if (isMarked(FOR_OVERSEERS) && !holder.isManager) {
      throw new Problem(403, 'This is only for the manager and the administrator');
    }
    const reads = ['GET', 'HEAD'].includes(request.method) || isMarked(ONLY_READS);
    if (!reads && holder.scope === 'read') throw new Problem(403, 'This token may only read');
    request.caller = holder;
    return true;
  }

  /** From the head of the log, so that a token revoked through another replica fails here too. */
  private async findHolder(digest: string, employeeId?: string): Promise<TokenHolder> {
    const employee = employeeId === undefined ? undefined : await this.roster.latest(employeeId);
    const holder = employee && holderOf(employee, digest);
    if (!holder) throw unauthorized();
    // A halted employee's state may lack a revocation.
    checkRunning(employee);
    return holder;
  }

  private issuerOf(digest: string): string | undefined {
    return this.replica.employees().find(({ governance }) => governance.tokens.has(digest))?.id;
  }
}

function requestIn(context: ExecutionContext): GuardedRequest {
  return context.switchToHttp().getRequest<GuardedRequest>();
}

function unauthorized(): Problem {
  const detail =
    'Send the admin token, or your own for this employee, as "Authorization: Bearer <token>"';
  return new Problem(401, detail, { 'www-authenticate': 'Bearer' });
}
