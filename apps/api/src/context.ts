import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { Language, type EmployeeConfig, type Origin } from '@onduty/kernel';
import type { Caller, TokenHolder } from '@onduty/people';
import { Problem } from '@onduty/service';
import { idempotencyOf, type HttpRequest, type Idempotency } from './idempotency.js';

/** The employee that a request's path names, and the caller whom the guard let in. */
export interface RequestContext {
  employee: string;
  caller: Caller;
  idempotency?: Idempotency;
  /** The first that `Accept-Language` names, if Onduty speaks it. */
  language?: Language;
}

type EmployeeRequest = HttpRequest & {
  params: { employee: string };
  headers: { 'accept-language'?: string };
};

export const Context = createParamDecorator(
  (_data: unknown, host: ExecutionContext): RequestContext => {
    const request = host.switchToHttp().getRequest<EmployeeRequest>();
    const { params, caller, headers } = request;
    return {
      employee: params.employee,
      caller,
      idempotency: idempotencyOf(request),
      language: Language.safeParse(headers['accept-language']?.split(/[-,;]/)[0]).data,
    };
  },
);

export function originOfCaller(caller: Caller): Origin {
  return caller.kind === 'person'
    ? { kind: 'person', person: caller.person }
    : { kind: 'operator' };
}

/** Whom a request is about when it names nobody. */
export function defaultPerson(caller: Caller, { manager }: EmployeeConfig): string {
  return caller.kind === 'person' ? caller.person : manager;
}

/** For a route that is about its caller alone. */
export function personCalling(caller: Caller): TokenHolder {
  if (caller.kind === 'person') return caller;
  throw new Problem(
    403,
    "The admin token is nobody's. Use a person's own: onduty token issue PERSON --scope agent",
  );
}
