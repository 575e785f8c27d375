import { Body, Controller, Header, Inject, Post, UseGuards } from '@nestjs/common';
import { ApiBearerAuth, ApiResponse } from '@nestjs/swagger';
import { requiredSetting, type Settings } from '@onduty/config';
import { REFUSALS } from '@onduty/employee';
import { Calling, newPass, Roster, TokenGuard } from '@onduty/intake';
import { isHired, isStoodDown, toInstant, type Employee } from '@onduty/kernel';
import { SignInLink, type Caller } from '@onduty/people';
import type { Clock } from '@onduty/runtime';
import {
  CLOCK,
  LOGGER,
  Peers,
  Problem,
  ProblemDocument,
  SETTINGS,
  WrongTokens,
} from '@onduty/service';
import type { Logger } from 'pino';
import { z } from 'zod';
import { Requests } from '../requests.js';
import { Answers } from '../routes.js';
import { isPass, newPassId } from './passes.js';
import { readTicket } from './sign-in-link.js';

/** People close a browser more often than they sign out, and what they leave must not pile up. */
const PASSES_KEPT = 10;
const NO_VERDICT = 'No verdict came in time. Sign in with the admin token to see why';
const ADMINISTRATOR: Caller = { kind: 'operator' };

const Ticket = z.strictObject({ ticket: z.string().max(200) });
type Ticket = z.infer<typeof Ticket>;

const Pass = z
  .object({ employee: z.string(), name: z.string(), tokenId: z.string(), token: z.string() })
  .meta({ id: 'ConsolePass' });
type Pass = z.infer<typeof Pass>;

const Passes = z.object({ passes: z.array(Pass) });
type Passes = z.infer<typeof Passes>;

const Candidate = z.object({ employee: z.string(), isRunning: z.boolean(), usedLink: z.boolean() });
type Candidate = z.infer<typeof Candidate>;

const PassOrder = z.object({ employee: z.string(), link: SignInLink.optional() });
type PassOrder = z.infer<typeof PassOrder>;

/** A verdict on the pass, and then on each revocation. */
const ISSUE_WITHIN_MS = 20_000;

/** Turns the administrator's authority into tokens of the managers, on the record. */
@Controller('v1/console')
@ApiResponse({ status: 'default', description: 'A refusal', standardSchema: ProblemDocument })
export class SignInController {
  private readonly candidatesFor: (linkId: string | null) => Promise<Candidate[]>;
  private readonly issue: (order: PassOrder) => Promise<Pass>;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly roster: Roster,
    private readonly requests: Requests,
    private readonly wrongTokens: WrongTokens,
    peers: Peers,
  ) {
    this.candidatesFor = peers.gather(
      { name: 'candidates', request: z.string().nullable(), answer: z.array(Candidate) },
      (employees, linkId) =>
        employees.filter(isHired).map((state) => ({
          employee: state.id,
          isRunning: !state.halted && !isStoodDown(state),
          usedLink: linkId !== null && state.people.usedLinks.has(linkId),
        })),
    );
    this.issue = peers.route(
      { name: 'pass', request: PassOrder, answer: Pass, withinMs: ISSUE_WITHIN_MS },
      async ({ employee, link }) => this.issueHere(await this.roster.find(employee), link),
    );
  }

  @Post('sign-in')
  @Header('cache-control', 'no-store')
  @Answers("Trade a sign-in link's ticket for a token of each employee's manager", Passes)
  async byLink(@Body({ schema: Ticket }) { ticket }: Ticket): Promise<Passes> {
    const now = this.clock.now();
    const link = readTicket(ticket, requiredSetting(this.settings, 'ONDUTY_ADMIN_TOKEN'));
    if (!link) {
      // A ticket that is made up can try a guess at the admin token.
      const slowed = await this.wrongTokens.count(ticket, now);
      if (slowed) throw new Problem(429, slowed.detail, slowed.headers);
      throw new Problem(403, 'This is no sign-in link of this installation');
    }
    if (now >= link.expiresAt) throw new Problem(410, 'The link has expired. Run "onduty console"');
    return this.issueAll({ id: link.id, expiresAt: toInstant(link.expiresAt) });
  }

  @Post('passes')
  @UseGuards(TokenGuard)
  @ApiBearerAuth()
  @Header('cache-control', 'no-store')
  @Answers("Trade the admin token for a token of each employee's manager", Passes)
  byAdminToken(@Calling() caller: Caller): Promise<Passes> {
    if (caller.kind !== 'operator') throw new Problem(403, 'This is only for the administrator');
    return this.issueAll();
  }

  private async issueAll(link?: SignInLink): Promise<Passes> {
    const candidates = await this.candidatesFor(link?.id ?? null);
    // The validator settles a race. This covers an employee who was hired or retired since.
    if (candidates.some(({ usedLink }) => usedLink)) {
      throw new Problem(410, REFUSALS['link-used'].explanation);
    }
    const [first, ...others] = candidates
      .filter(({ isRunning }) => isRunning)
      .map(({ employee }) => employee)
      .sort((one, other) => one.localeCompare(other));
    if (first === undefined) {
      throw new Problem(409, 'No employee is running. Sign in with the admin token to see why');
    }
    // One goes ahead, so that two who race with a link cannot each spoil it for the other.
    const ahead = await this.issueIfInReach({ employee: first, link });
    const rest = await Promise.all(
      others.map((employee) => this.issueIfInReach({ employee, link })),
    );
    const passes = [ahead, ...rest].filter((pass) => pass !== undefined);
    if (passes.length === 0) throw new Problem(503, NO_VERDICT);
    return { passes };
  }

  /** An employee whose shard is not served must not keep the manager from the others. */
  private issueIfInReach(order: PassOrder): Promise<Pass | undefined> {
    return this.issue(order).catch((error: unknown) => {
      if (!(error instanceof Problem && error.status === 503)) throw error;
      this.logger.warn(
        { employee: order.employee, reason: error.message },
        'left out of a sign-in',
      );
      return undefined;
    });
  }

  private async issueHere(employee: Employee, link?: SignInLink): Promise<Pass> {
    const tokenId = newPassId();
    const { settings, clock } = this;
    const { token, digest } = newPass(requiredSetting(settings, 'ONDUTY_ADMIN_TOKEN'), clock.now());
    const context = { employee: employee.id, caller: ADMINISTRATOR };
    const { outcome } = await this.requests.submit(context, ({ state }) => ({
      type: 'ISSUE_TOKEN',
      tokenId,
      person: state.config.manager,
      scope: 'act',
      digest,
      link,
    }));
    if (outcome !== 'allowed') throw new Problem(503, NO_VERDICT);
    await this.revokeOldest(employee);
    return { employee: employee.id, name: employee.config.name, tokenId, token };
  }

  private async revokeOldest({ id, people }: Employee): Promise<void> {
    const passes = [...people.tokens.values()].filter(({ tokenId }) => isPass(tokenId));
    const context = { employee: id, caller: ADMINISTRATOR };
    // Another sign-in may have revoked the same one just now.
    await Promise.allSettled(
      passes
        .slice(0, -PASSES_KEPT)
        .map(({ tokenId }) =>
          this.requests.submit(context, () => ({ type: 'REVOKE_TOKEN', tokenId })),
        ),
    );
  }
}
