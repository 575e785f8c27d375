// What no single key can show to be wrong. A policy that comes through the API has not been read
// by the file's schema, so the rules on names and secrets are applied here too.
import {
  ANYONE,
  TOOL_NAME,
  type EmployeeConfig,
  type ModelConfig,
  type Policy,
} from '@onduty/kernel';
import { splitUser } from '@onduty/people';
import type { z } from 'zod';
import { endpointsIn } from './endpoints.js';
import { expectedOneOf } from './near.js';
import { variablesIn } from './references.js';
import { pool } from './schema/executors.js';
import { apiKey, token, url } from './schema/secrets.js';
import type { Path } from './schema/section.js';
import { key } from './schema/values.js';
import { SECRET_NAME } from './schema/sources.js';
import { templatesOf, templatesOfServer, type Template } from './templates.js';

export type ParsedConfig = Omit<EmployeeConfig, 'files'>;

export interface Problem {
  path: Path;
  message: string;
}

/** Why a policy cannot be put in force beside this model: one `key: problem` line for each. */
export function policyProblems(policy: Policy, config: { model?: ModelConfig }): string[] {
  return checkPolicy(policy, config.model).map(
    ({ path, message }) => `${path.join('.')}: ${message}`,
  );
}

export function checkPolicy(policy: Policy, model: ModelConfig | undefined): Problem[] {
  return [
    ...checkKeys(policy),
    ...checkPeople(policy),
    ...checkRights(policy),
    ...checkModels(policy, model),
    ...checkExecutors(policy, model),
    ...checkTools(policy),
  ];
}

export function checkTranscription({ transcription }: ParsedConfig): Problem[] {
  return transcription ? [...checkAccess(['transcription'], transcription)] : [];
}

export function checkListening(config: ParsedConfig): Problem[] {
  const who = peopleAndRoles(config);
  return config.inbox.listen.flatMap(({ from }, index) =>
    eachAmong(who, ['inbox', 'listen', index, 'from'], from),
  );
}

export function* checkChannels(config: ParsedConfig): Generator<Problem> {
  const robots = { what: 'channels.robots', names: new Set(Object.keys(config.robots)) };
  for (const [name, { channel, conversation }] of Object.entries(config.destinations)) {
    if (channel === 'robot')
      yield* among(robots, ['destinations', name, 'conversation'], conversation);
  }
  for (const [name, { rules }] of Object.entries(config.events)) {
    for (const [index, { to }] of rules.entries()) {
      if (to !== undefined)
        yield* among(knownPlaces(config), ['events', name, 'rules', index, 'to'], to);
    }
  }
  for (const [path, text] of sentByChannels(config)) {
    if (!variablesIn(text).some((name) => OUR_CREDENTIAL.test(name))) continue;
    const message = "expected a variable that is not one of Onduty's own credentials";
    yield { path: ['channels', ...path], message };
  }
}

/** A channel needs no approval, and may lead anywhere. Its own variable may be called `ONDUTY_…`. */
const OUR_CREDENTIAL = /^ONDUTY_(TOKEN|ADMIN_TOKEN|\w*NATS_URL|DATABASE_\w*URL)$/;

function* sentByChannels(config: ParsedConfig): Generator<[Path, string]> {
  if (config.channels.webhook) yield [['webhook', 'url'], config.channels.webhook.url];
  for (const [name, { url }] of Object.entries(config.robots)) yield [['robots', name, 'url'], url];
  for (const [platform, { settings }] of Object.entries(config.accounts)) {
    for (const [name, text] of Object.entries(settings)) yield [[platform, name], text];
  }
}

export function knownPlaces({ destinations, people }: Policy): Known {
  return {
    what: 'destinations or people',
    names: new Set([...Object.keys(destinations), ...Object.keys(people)]),
  };
}

function* checkKeys(policy: Policy): Generator<Problem> {
  for (const section of ['people', 'executors', 'destinations', 'grants'] as const) {
    for (const name of Object.keys(policy[section])) {
      if (section !== 'people' || !isAddedInChat(policy, name))
        yield* matching(key, [section, name], name);
    }
  }
  for (const [executor, { operations }] of Object.entries(policy.executors)) {
    for (const name of Object.keys(operations)) {
      yield* matching(key, ['executors', executor, 'operations', name], name);
    }
  }
  for (const name of Object.keys(policy.destinations)) {
    if (!Object.hasOwn(policy.people, name)) continue;
    yield { path: ['destinations', name], message: 'expected a name that is not also in people' };
  }
}

/** Such a member's key is their own id. */
function isAddedInChat({ people }: Policy, person: string): boolean {
  const { channel, userId } = splitUser(person);
  return people[person]?.addedAs !== undefined && people[person].channels[channel] === userId;
}

function* checkPeople({ manager, people }: Policy): Generator<Problem> {
  const listed = { what: 'people', names: new Set(Object.keys(people)) };
  yield* among(listed, ['manager'], manager);

  const owners = new Map<string, string>();
  for (const [person, { role, reportsTo, channels }] of Object.entries(people)) {
    if (person === ANYONE || role === ANYONE) {
      const message = `expected a key and a role other than "${ANYONE}", which is a word of "allow"`;
      yield { path: ['people', person], message };
    }
    if (reportsTo !== undefined) yield* among(listed, ['people', person, 'reportsTo'], reportsTo);
    for (const [channel, id] of Object.entries(channels)) {
      const owner = owners.get(`${channel}:${id}`);
      if (owner === undefined) {
        owners.set(`${channel}:${id}`, person);
      } else {
        const message = `expected an id of their own, but "${id}" is already ${owner}'s`;
        yield { path: ['people', person, 'channels', channel], message };
      }
    }
  }
}

function* checkRights(policy: Policy): Generator<Problem> {
  const who = peopleAndRoles(policy);
  const executors = { what: 'executors', names: new Set(Object.keys(policy.executors)) };
  const askers = { ...who, names: new Set([...who.names, ANYONE]) };
  const places = knownPlaces(policy);

  yield* eachAmong(executors, ['allowAgents'], policy.allowAgents);
  yield* eachAmong(who, ['approvals', 'approvers'], policy.approvals.approvers);
  for (const [executor, { operations }] of Object.entries(policy.executors)) {
    for (const [name, { allow, approvers }] of Object.entries(operations)) {
      const path = ['executors', executor, 'operations', name];
      yield* eachAmong(askers, [...path, 'allow'], allow);
      yield* eachAmong(who, [...path, 'approvers'], approvers);
    }
  }
  for (const [name, { allow }] of Object.entries(policy.tools)) {
    yield* eachAmong(askers, ['tools', name, 'allow'], allow);
  }
  const { github } = policy.fromChat;
  if (github) {
    yield* eachAmong(who, ['fromChat', 'github', 'who'], github.who);
    yield* checkTemplate({ holds: 'token', text: github.token }, ['fromChat', 'github', 'token']);
  }
  const work = {
    what: 'executors or their operations',
    names: new Set(
      Object.entries(policy.executors).flatMap(([executor, { operations }]) => [
        executor,
        ...Object.keys(operations).map((operation) => `${executor}.${operation}`),
      ]),
    ),
  };
  for (const [name, grant] of Object.entries(policy.grants)) {
    yield* eachAmong(work, ['grants', name, 'operations'], grant.operations);
    yield* eachAmong(who, ['grants', name, 'who'], grant.who);
    yield* eachAmong(places, ['grants', name, 'destinations'], grant.destinations);
  }
}

function* checkAccess(
  path: Path,
  endpoint: { baseUrl?: string; apiKey?: string },
): Generator<Problem> {
  yield* notOurOwn([...path, 'baseUrl'], endpoint.baseUrl);
  yield* notOurOwn([...path, 'apiKey'], endpoint.apiKey);
  yield* matching(url.optional(), [...path, 'baseUrl'], endpoint.baseUrl);
  yield* matching(apiKey.optional(), [...path, 'apiKey'], endpoint.apiKey);
  if (endpoint.apiKey === undefined && endpoint.baseUrl === undefined) {
    yield { path, message: 'expected an apiKey, or the baseUrl of a server that needs none' };
  }
}

function* checkModels(policy: Policy, model: ModelConfig | undefined): Generator<Problem> {
  const [period] =
    Object.entries(policy.budgets).find(([, { money }]) => money !== undefined) ?? [];
  for (const { path, endpoint } of endpointsIn(policy, model)) {
    yield* checkAccess(path, endpoint);
    if (period !== undefined && endpoint.price === undefined) {
      const message = `is missing, and budgets.${period}.money cannot be kept without it`;
      yield { path: [...path, 'price'], message };
    }
  }
}

function* checkExecutors(policy: Policy, model: ModelConfig | undefined): Generator<Problem> {
  const people = { what: 'people', names: new Set(Object.keys(policy.people)) };
  for (const [name, executor] of Object.entries(policy.executors)) {
    const { runner, verify } = executor;
    const path = ['executors', name];
    yield* matching(pool, [...path, 'pool'], executor.pool);
    if (runner.kind === 'human') yield* among(people, [...path, 'runner', 'person'], runner.person);
    if ((runner.kind === 'agent' || verify === 'model') && !executor.model && !model) {
      const needer = runner.kind === 'agent' ? 'an agent' : '"verify: model"';
      const message = `is missing; ${needer} needs a model, the executor's or the employee's`;
      yield { path: [...path, 'model'], message };
    }
    for (const template of templatesOf(runner)) {
      yield* checkTemplate(template, [...path, 'runner', ...template.path]);
    }
  }
}

function* checkTools({ tools }: Policy): Generator<Problem> {
  for (const [name, tool] of Object.entries(tools)) {
    const path = ['tools', name];
    if (!TOOL_NAME.test(name)) {
      yield { path, message: 'expected a name of up to 60 of A-Z, a-z, 0-9, "_" and "-"' };
    }
    yield* matching(pool, [...path, 'pool'], tool.pool);
    for (const fixed of Object.keys(tool.arguments ?? {})) {
      if (!Object.hasOwn(tool.parameters, fixed)) continue;
      const message = 'expected a name that is not also in parameters';
      yield { path: [...path, 'arguments', fixed], message };
    }
    for (const template of templatesOfServer([...path, 'server'], tool.server)) {
      yield* checkTemplate(template, template.path);
    }
  }
}

export function* checkTemplate(
  { holds, text }: Omit<Template, 'path'>,
  path: Path,
): Generator<Problem> {
  yield* notOurOwn(path, text);
  if (holds !== 'variable') {
    yield* matching(holds === 'url' ? url : token, path, text);
  } else if (variablesIn(text).length === 0 && SECRET_NAME.test(String(path.at(-1)))) {
    const message =
      'expected a reference such as "${NAME}". Put the secret itself in that environment variable';
    yield { path, message };
  }
}

/** The value is sent wherever the employee's configuration says, and ours hold the keys to the log. */
export function notOurOwn(path: Path, text = ''): Problem[] {
  const isOurs = variablesIn(text).some((name) => name.startsWith('ONDUTY_'));
  return isOurs ? [{ path, message: "expected a variable that is not one of Onduty's own" }] : [];
}

interface Known {
  what: string;
  names: Set<string>;
}

function peopleAndRoles({ people }: Policy): Known {
  const roles = Object.values(people).flatMap(({ role }) => role ?? []);
  return { what: 'people or their roles', names: new Set([...Object.keys(people), ...roles]) };
}

export function among({ what, names }: Known, path: Path, name: string): Problem[] {
  if (names.has(name)) return [];
  const hint = names.size === 0 ? 'there are none' : expectedOneOf(name, [...names]);
  return [{ path, message: `"${name}" is not in ${what}; ${hint}` }];
}

function eachAmong(known: Known, path: Path, names: string[] = []): Problem[] {
  return names.flatMap((name, index) => among(known, [...path, index], name));
}

function matching(schema: z.ZodType, path: Path, value: unknown): Problem[] {
  return schema.safeParse(value).error?.issues.map(({ message }) => ({ path, message })) ?? [];
}
