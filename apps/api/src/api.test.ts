import { Controller, Module } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { REHEARSE_SUBJECT } from '@onduty/employee';
import { LogReplacedError } from '@onduty/log';
import { projector } from '@onduty/projector';
import { requestTransport } from '@onduty/service';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import {
  AT,
  configured,
  DAILY,
  event,
  LATER,
  made,
  person,
  queued,
  received,
  send,
} from '../../../libs/projections/src/events.fixture.js';
import {
  eventually,
  realNats,
  realPostgres,
  write,
} from '../../../libs/projections/src/servers.fixture.js';
import { serve } from '../../ingress/src/service.fixture.js';
import { api } from './index.js';
import { encodeCursor } from './paging.js';

const ADA = '/v1/employees/ada';
const MESSAGE = { conversation: 'c', sender: { id: 'u-boss' }, text: 'remind me at 3pm' };
let nats, postgres, env, service, projecting, log, admin;

beforeAll(async () => {
  [nats, postgres] = await Promise.all([realNats(), realPostgres()]);
  env = { ONDUTY_NATS_URL: nats.url, ONDUTY_DATABASE_URL: postgres.url };
  [service, projecting] = await Promise.all([serve(api, env), serve(projector, env)]);
  ({ log, admin } = service);
  await write(log, ...configured('ada', 'Ada'));
  await write(log, ...configured('小张', '张助理'));
  await write(log, configured('applicant')[0]);
});

afterAll(async () => {
  await Promise.all([service.stop(), projecting.stop()]);
  await Promise.all([nats.remove(), postgres.remove()]);
});

async function get(path, query = {}) {
  const { status, body } = await admin.get(encodeURI(path)).query(query);
  expect({ status, detail: body.detail }).toEqual({ status: 200 });
  return body;
}

async function idsOf(path, query = {}) {
  return (await get(path, query)).items.map(({ id }) => id);
}

function expectProblem(response, status, detail) {
  expect(response.type).toBe('application/problem+json');
  expect(response.body).toMatchObject({ status, detail: expect.stringMatching(detail) });
  expect(response.status).toBe(status);
  if (status === 503) expect(response.headers['retry-after']).toBe('1');
}

describe('reads', () => {
  it('list those who are hired, across shards', async () => {
    const first = await get('/v1/employees', { limit: 1 });
    expect(first.items).toEqual([
      { id: 'ada', name: 'Ada', configVersion: 1, standing: 'working' },
    ]);
    expect(await get('/v1/employees', { limit: 1, cursor: first.next })).toEqual({
      items: [{ id: '小张', name: '张助理', configVersion: 1, standing: 'working' }],
      next: null,
    });
  });

  it('show commitments by status, by owner and by id', async () => {
    const sams = made('sams', { owner: person('webhook:sam'), recurrence: DAILY });
    await write(log, made('mine'), sams, event('commitment.cancelled', { commitmentId: 'mine' }));
    const path = `${ADA}/commitments`;

    expect(await idsOf(path)).toEqual(['mine', 'sams']);
    expect(await idsOf(path, { status: 'cancelled' })).toEqual(['mine']);
    expect(await idsOf(path, { owner: 'sam' })).toEqual(['sams']);
    expect(await idsOf(path, { owner: 'webhook:sam' })).toEqual(['sams']);
    expect(await idsOf(path, { owner: 'boss', status: 'pending' })).toEqual([]);
    expect(await idsOf(path, { owner: "' OR ''='\0" })).toEqual([]);
    expect(await get(`${path}/sams`)).toEqual({
      id: 'sams',
      kind: 'reminder',
      requester: null,
      description: 'call Sam',
      owner: 'sam',
      ownerId: 'webhook:sam',
      status: 'pending',
      dueAt: LATER,
      recurrence: DAILY,
      chase: null,
      channel: 'webhook',
      conversation: 'boss',
      sourceEventId: 's',
      traceId: sams.traceId,
      createdAt: AT,
      updatedAt: AT,
    });
    expect(await idsOf('/v1/employees/小张/commitments')).toEqual([]);
    await admin.get(encodeURI('/v1/employees/小张/commitments/sams')).expect(404);
  });

  it('show events as they were logged, and the chain behind one', async () => {
    const traceId = 'b'.repeat(32);
    const root = received('remind me', { traceId });
    const promise = made('chained', { kind: 'reminder' }, { traceId, causeId: root.id });
    const sibling = queued('sibling', {}, { traceId, causeId: root.id });
    const leaf = queued('leaf', {}, { traceId, causeId: promise.id });
    await write(log, root, promise, sibling, leaf);

    expect((await get(`${ADA}/events`, { traceId })).items).toEqual([root, promise, sibling, leaf]);
    expect(await idsOf(`${ADA}/events`, { traceId, type: 'message.queued' })).toEqual([
      'sibling',
      'leaf',
    ]);
    expect(await get(`${ADA}/events/leaf/chain`)).toEqual({
      items: [root, promise, leaf],
      next: null,
    });
    const { next } = await get(`${ADA}/events/leaf/chain`, { limit: 2 });
    expect(await idsOf(`${ADA}/events/leaf/chain`, { cursor: next })).toEqual(['leaf']);
    await admin.get(encodeURI('/v1/employees/小张/events/leaf/chain')).expect(404);
  });

  it('tell why, from any message of a burst to the receipt, with what the model saw', async () => {
    const after = (cause, type, data) => event(type, data, { causeId: cause.id });
    const spent = { tokens: 1, money: 0 };
    const [first, second, unrelated] = ['about Sam', 'call him', 'hello'].map((text) =>
      received(text),
    );
    const inputs = [first.id, second.id];
    const started = after(second, 'turn.started', {
      inputs,
      day: '2027-03-01',
      reserved: spent,
      paced: false,
    });
    const called = after(started, 'model.called', { model: 'm', prompt: [], output: '{}', spent });
    const decided = after(started, 'decision.made', {
      inputs,
      by: 'model',
      intent: 'x',
      decision: 'REPLY',
      reason: '',
      actions: [],
    });
    const verdict = after(decided, 'verdict.reached', {
      decisionId: decided.id,
      outcome: 'allowed',
      rule: 'any',
      policyVersion: 1,
    });
    const promise = made('why-promise', {}, { causeId: verdict.id });
    const reply = queued('why-reply', {}, { causeId: verdict.id });
    const receipt = { ...send.confirmed(reply.id), causeId: reply.id };
    const story = [first, second, started, called, decided, verdict, promise, reply, receipt];
    // An employee of its own keeps these out of the other tests' lists.
    await write(log, ...configured('teller'));
    await write(log, ...[unrelated, ...story].map((one) => ({ ...one, employee: 'teller' })));
    const why = (id) => idsOf(`/v1/employees/teller/why/${id}`);
    const ids = story.map(({ id }) => id);

    expect(await why(first.data.externalId)).toEqual(ids);
    expect(await why('why-promise')).toEqual(ids);
    expect(await why('why-reply')).toEqual(ids.filter((id) => id !== promise.id));
    expectProblem(await admin.get(`${ADA}/why/why-reply`), 404, /nothing by the id/);
  });

  it('keep each move of a task, and show who has it now', async () => {
    const party = (id) => ({
      recipient: person(id),
      address: { channel: 'webhook', conversation: id, group: false },
    });
    const task = {
      title: 'Ship',
      goal: 'Ship it',
      taskType: 'A',
      executor: 'sre',
      operations: ['run'],
      level: 'L1',
      writes: true,
    };
    const moved = (status) =>
      event('task.moved', { taskId: 't', status, agent: 'sre', reason: 'r', nextStep: 'n' });
    await write(
      log,
      event('task.created', { taskId: 't', ...task, requester: party('sam') }),
      moved('planned'),
    );
    await write(
      log,
      event('task.reassigned', { taskId: 't', requester: party('boss') }),
      moved('completed'),
    );

    expect(await get(`${ADA}/tasks/t`)).toMatchObject({
      status: 'completed',
      requester: 'boss',
      moves: [{ status: 'planned', at: AT }, { status: 'completed' }],
    });
    expect(await idsOf(`${ADA}/tasks`, { status: 'completed' })).toEqual(['t']);
    expect(await idsOf(`${ADA}/tasks`, { status: 'planned' })).toEqual([]);
  });

  it('end a chain that goes in a circle', async () => {
    await write(log, queued('hen', {}, { causeId: 'egg' }), queued('egg', {}, { causeId: 'hen' }));
    expect(await idsOf(`${ADA}/events/egg/chain`)).toEqual(['hen', 'egg']);
    expect(await idsOf(`${ADA}/why/egg`)).toEqual(['hen', 'egg']);
  });

  it('show what is held, in doubt or dead', async () => {
    await write(log, queued('night'), queued('lost'), queued('gone'), send.held('night'));
    await write(log, send.released('gone'), send.attempted('gone'), send.abandoned('gone'));
    await write(log, send.released('lost'), send.attempted('lost'), send.unknown('lost'));
    const having = async (status) => (await get(`${ADA}/outbox`, { status })).items;

    expect(await having('held')).toMatchObject([
      { id: 'night', until: LATER, reason: 'quiet_hours' },
    ]);
    expect(await having('unknown')).toMatchObject([{ id: 'lost', attempts: 1, text: 'Noted.' }]);
    expect(await having('dead')).toMatchObject([{ id: 'gone', reason: '410', until: null }]);
  });

  it('page through a list that grows, missing and repeating nothing', async () => {
    const owner = person('pager');
    const ids = ['e', 'd', 'c', 'b', 'a'];
    await write(log, ...ids.map((id) => made(id, { owner })));
    const pages = [];
    let cursor;
    do {
      const page = await get(`${ADA}/commitments`, { owner: 'pager', limit: 2, cursor });
      if (!cursor) await write(log, made('added', { owner }));
      pages.push(page.items.map(({ id }) => id));
      cursor = page.next;
    } while (cursor);
    expect(pages).toEqual([
      ['e', 'd'],
      ['c', 'b'],
      ['a', 'added'],
    ]);
  });

  it("see the caller's own writes", async () => {
    for (let round = 0; round < 10; round++) {
      const posted = admin.post(`${ADA}/messages`).send({ ...MESSAGE, id: `own-${round}` });
      const { eventId, traceId } = (await posted.expect(202)).body;
      expect(await idsOf(`${ADA}/events`, { traceId })).toEqual([eventId]);
    }
  });

  const stale = encodeCursor('another log', { sequence: 1, position: 0 });
  it.each([
    ['/v1/employees/bob/commitments', 404, /no employee "bob"/],
    ['/v1/employees/applicant/events', 404, /no employee/],
    ['/v1/employees/a%00b/outbox', 404, /no employee/],
    [`${ADA}/commitments/a%00b`, 404, /no commitment/],
    [`${ADA}/events/nothing/chain`, 404, /no event "nothing"/],
    [`${ADA}/commitments?status=done`, 400, /^status: .*pending/],
    [`${ADA}/outbox?status=lost`, 400, /^status: .*dead/],
    [`${ADA}/events?type=x`, 400, /^type: /],
    [`${ADA}/events?traceId=x`, 400, /^traceId: /],
    [`${ADA}/events?limit=0`, 400, /^limit: /],
    [`${ADA}/events?limit=1001`, 400, /^limit: .*1000/],
    [`${ADA}/events?cursor=nonsense`, 400, /^cursor: /],
    [`${ADA}/events?cursor=${stale}`, 410, /^cursor: .*replaced/],
  ])('refuse %s', async (path, status, detail) => {
    expectProblem(await admin.get(path), status, detail);
  });
});

describe('the OpenAPI document', () => {
  it('has the schemas of requests and responses', async () => {
    const document = await get('/v1/openapi.json');
    const { paths, components } = document;
    const references = JSON.stringify(document).matchAll(/"#\/components\/schemas\/(\w+)"/g);
    const named = new Set([...references].map(([, name]) => name));
    expect([...named].sort()).toEqual(Object.keys(components.schemas).sort());
    expect(components.schemas.Commitment.required).toContain('sourceEventId');
    expect(components.schemas.IncomingMessage.required).toContain('id');
    expect(components.schemas.RehearsedMessage.required).not.toContain('id');

    const { parameters, responses } = paths['/v1/employees/{employee}/commitments'].get;
    expect(parameters.map(({ name }) => name).sort()).toEqual([
      'cursor',
      'employee',
      'limit',
      'owner',
      'status',
    ]);
    expect(responses[200].content['application/json'].schema.required).toEqual(['items', 'next']);
  });

  it('names no route but the sign-in that opens without the token', async () => {
    const { '/v1/console/sign-in': signIn, ...guarded } = (await get('/v1/openapi.json')).paths;
    expect(Object.keys(signIn)).toEqual(['post']);
    const routes = Object.entries(guarded);
    expect(routes.length).toBeGreaterThan(30);
    for (const [path, methods] of [...routes, ['/v1/openapi.json', { get: {} }]]) {
      for (const method of Object.keys(methods)) {
        expectProblem(await service.stranger[method](path.replace(/{\w+}/g, 'ada')), 401, /token/);
      }
    }
  });
});

describe('a request that nothing judges', () => {
  it('is in the log, and the answer says so', async () => {
    const { body } = await admin.post(`${ADA}/pause`).expect(202);
    expect(body).toEqual({ outcome: 'undecided', requestId: expect.any(String) });
    expect(await idsOf(`${ADA}/events`, { type: 'request.submitted' })).toEqual([body.requestId]);
  });
});

describe('a rehearsal', () => {
  const rehearse = (fields = {}) => admin.post(`${ADA}/rehearse`).send({ ...MESSAGE, ...fields });

  async function loopThat(answer) {
    @Controller()
    class Rehearser {
      @MessagePattern(REHEARSE_SUBJECT)
      rehearse(@Payload() payload) {
        return answer(payload);
      }
    }
    @Module({ controllers: [Rehearser] })
    class LoopModule {}
    const configure = (app, settings) =>
      app.connectMicroservice(requestTransport(settings, 'loop'));
    const loop = await serve({ name: 'loop', modules: [LoopModule], configure }, env);
    onTestFinished(() => loop.stop());
  }

  it('asks the loop, with no limit on the sender and nothing logged', async () => {
    const asked = [];
    const verdict = { decision: 'REPLY', verdict: 'allowed', rule: 'any', actions: [] };
    const answer = {
      intent: 'create_reminder',
      dueAt: LATER,
      reminders: [],
      lookups: [],
      ...verdict,
    };
    await loopThat((event) => asked.push(event) && answer);
    const before = await get(`${ADA}/events`);

    await Promise.all(
      Array.from({ length: 121 }, () => rehearse({ sentAt: AT }).expect(200, answer)),
    );
    expect(asked[0]).toMatchObject({
      type: 'message.received',
      employee: 'ada',
      origin: { kind: 'person', person: 'boss' },
      data: { text: MESSAGE.text, sentAt: AT },
    });
    expect(await get(`${ADA}/events`)).toEqual(before);
  });

  it('tells a loop that failed from no loop at all', async () => {
    expectProblem(await rehearse(), 503, /No loop answered/);
    await loopThat(() => Promise.reject(new Error('broken')));
    expectProblem(await rehearse(), 502, /could not rehearse/);
  });

  it('refuses what a message would be refused for', async () => {
    expectProblem(await rehearse({ text: undefined }), 400, /^text: /);
    expectProblem(await rehearse({ text: 'x'.repeat(32_001) }), 413, /^text /);
    expectProblem(await admin.post('/v1/employees/bob/rehearse').send(MESSAGE), 404, /bob/);
  });
});

describe('an outage', () => {
  const lags = async () => {
    const { text } = await projecting.stranger.get('/metrics').expect(200);
    return [...text.matchAll(/^onduty_projection_lag{.*} (\d+)$/gm)].map(([, lag]) => Number(lag));
  };

  it('of the projector gives 503 rather than an old answer', async () => {
    await projecting.stop();
    await write(log, made('unseen'));
    expectProblem(await admin.get(`${ADA}/commitments`), 503, /projector has not caught up/);

    projecting = await serve(projector, env);
    expect((await get(`${ADA}/commitments/unseen`)).status).toBe('pending');
  });

  it('of Postgres stops no message and no start, and is logged once', async () => {
    await postgres.stop();
    await admin
      .post(`${ADA}/messages`)
      .send({ ...MESSAGE, id: 'meanwhile' })
      .expect(202);
    expectProblem(await admin.get(`${ADA}/events`), 503, /^Postgres .*ECONNREFUSED/);
    await eventually(() => projecting.stranger.get('/readyz').expect(503, /Postgres/));
    expect(Math.max(...(await lags()))).toBeGreaterThan(0);
    const late = await serve(api, env);
    onTestFinished(() => late.stop());
    await late.admin.get(`${ADA}/events`).expect(503);

    await postgres.start();
    await eventually(() => late.admin.get(`${ADA}/events`).expect(200, /meanwhile/));
    await admin.get(`${ADA}/events`).expect(200, /meanwhile/);
    await eventually(() => projecting.stranger.get('/readyz').expect(200));
    expect(await lags()).toEqual([0, 0]);
    const logged = projecting.lines.map(({ msg }) => msg);
    expect(logged.filter((msg) => msg !== 'serving the shard')).toEqual([
      'cannot project into Postgres; trying until it works',
      'projecting into Postgres again',
    ]);
    expect([...service.fatal, ...projecting.fatal]).toEqual([]);
  });

  it('of NATS gives 503, and a log that was replaced meanwhile is fatal', async () => {
    await nats.stop();
    await eventually(() => service.stranger.get('/readyz').expect(503));
    expectProblem(await admin.get(`${ADA}/events`), 503, /log is out of reach/);
    // The shard's reader may notice the outage before the call to the loop does.
    const rehearsal = await admin.post(`${ADA}/rehearse`).send(MESSAGE);
    expectProblem(rehearsal, 503, /NATS|log is out of reach/);
    expect(await lags()).toEqual([]);

    await nats.start({ empty: true });
    await eventually(() => expect(projecting.fatal[0]).toBeInstanceOf(LogReplacedError));
  });
});
