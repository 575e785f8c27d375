import {
  createParamDecorator,
  Inject,
  Injectable,
  SetMetadata,
  type CanActivate,
  type ExecutionContext,
} from '@nestjs/common';
import { requiredSetting, type Settings } from '@onduty/config';
import { holderOf, keysOf, type Caller, type TokenHolder, type TokenKey } from '@onduty/people';
import type { Clock } from '@onduty/runtime';
import { bearerIn, CLOCK, isSameToken, Problem, SETTINGS, WrongTokens } from '@onduty/service';
import { checkRunning, Roster } from './roster.js';
import { TokenDirectory } from './token-directory.js';

export interface GuardedRequest {
  method: string;
  headers: { authorization?: string };
  params: { employee?: string };
  caller?: Caller;
}

const FOR_OVERSEERS = Symbol('ForOverseers');
const FOR_AGENTS = Symbol('ForAgents');
const ONLY_READS = Symbol('OnlyReads');

/** Marks a route that shows everybody's business, and so is for the manager and the operator. */
export const ForOverseers = () => SetMetadata(FOR_OVERSEERS, true);

/** Marks one of the few routes that a token with the scope `agent` opens. */
export const ForAgents = () => SetMetadata(FOR_AGENTS, true);

/** Marks a route that changes nothing, though it is not a GET. */
export const OnlyReads = () => SetMetadata(ONLY_READS, true);

/** Gives a handler the `Caller` whom the guard let in. */
export const Calling = createParamDecorator(
  (_data: unknown, context: ExecutionContext) => requestIn(context).caller,
);

@Injectable()
export class TokenGuard implements CanActivate {
  private readonly adminToken: string;
  /** A request that was not passed on for lack of an issuer must not find one here later. */
  private readonly issuers = new WeakMap<GuardedRequest, Promise<string | undefined>>();

  constructor(
    @Inject(SETTINGS) settings: Settings,
    @Inject(CLOCK) private readonly clock: Clock,
    private readonly directory: TokenDirectory,
    private readonly roster: Roster,
    private readonly wrongTokens: WrongTokens,
  ) {
    this.adminToken = requiredSetting(settings, 'ONDUTY_ADMIN_TOKEN');
  }

  canActivate(context: ExecutionContext): true | Promise<true> {
    const request = requestIn(context);
    if (this.isOperator(request)) {
      request.caller = { kind: 'operator' };
      return true;
    }
    return this.admitPerson(context);
  }

  /** Refuses a request that has nobody's token. It needs only the headers. */
  async authenticate(request: GuardedRequest): Promise<void> {
    if (!this.isOperator(request)) await this.personIn(request);
  }

  /** The employee whose state is needed to answer a request. None if its token is made up. */
  employeeOf(request: GuardedRequest): Promise<string | undefined> {
    if (this.isOperator(request)) return Promise.resolve(request.params.employee);
    const token = bearerIn(request.headers.authorization);
    return this.issuerOf(request, keysOf(token, this.adminToken, this.clock.now()));
  }

  private issuerOf(request: GuardedRequest, keys: TokenKey[]): Promise<string | undefined> {
    const digests = keys.map(({ digest }) => digest);
    const issuer =
      this.issuers.get(request) ?? this.directory.issuerOf(digests, request.params.employee);
    this.issuers.set(request, issuer);
    return issuer;
  }

  private isOperator({ headers }: GuardedRequest): boolean {
    return isSameToken(bearerIn(headers.authorization), this.adminToken);
  }

  private async personIn(request: GuardedRequest): Promise<TokenHolder> {
    const token = bearerIn(request.headers.authorization);
    const now = this.clock.now();
    const keys = keysOf(token, this.adminToken, now);
    const holder = await this.findHolder(keys, await this.issuerOf(request, keys));
    if (holder) return holder;
    const slowed = await this.wrongTokens.count(token, now);
    throw slowed ? new Problem(429, slowed.detail, slowed.headers) : unauthorized();
  }

  private async admitPerson(context: ExecutionContext): Promise<true> {
    const request = requestIn(context);
    const isMarked = (mark: symbol) => Reflect.hasMetadata(mark, context.getHandler());
    const holder = await this.personIn(request);

    if (isMarked(FOR_OVERSEERS) && !holder.isManager) {
      throw new Problem(403, 'This is only for the manager and the administrator');
    }
    if (holder.scope === 'agent' && !isMarked(FOR_AGENTS)) {
      throw new Problem(403, 'This token may only ask, notify and remind its person');
    }
    const reads = ['GET', 'HEAD'].includes(request.method) || isMarked(ONLY_READS);
    if (!reads && holder.scope === 'read') throw new Problem(403, 'This token may only read');
    request.caller = holder;
    return true;
  }

  /** From the head of the log, so that a token revoked through another replica fails here too. */
  private async findHolder(
    keys: TokenKey[],
    employeeId?: string,
  ): Promise<TokenHolder | undefined> {
    if (keys.length === 0 || employeeId === undefined) return undefined;
    const employee = await this.roster.latest(employeeId);
    if (!employee) return undefined;
    const [holder] = keys.flatMap((key) => holderOf(employee, key) ?? []);
    // A halted employee's state may lack a revocation.
    if (holder) checkRunning(employee);
    return holder;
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
