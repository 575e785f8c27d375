import { createHash } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { applyFolders } from '../../apps/cli/src/apply-folders.js';
import { appoint } from '../../apps/cli/src/commands/appoint.js';
import { testPolicy } from '../../apps/cli/src/commands/policy.js';
import { issueToken, listTokens, revokeToken } from '../../apps/cli/src/commands/token.js';
import { why } from '../../apps/cli/src/commands/why.js';
import { eventually } from '../../libs/projections/src/servers.fixture.js';
import { CONFIG, HOOK_SECRET, itemsOf, messageFrom, startInstance } from './instance.js';

let instance;
beforeAll(async () => {
  instance = await startInstance();
});
afterAll(() => instance.stop());

const releasing = (level) => ({
  sre: {
    description: 'Releases',
    operations: { run: { level, category: 'change' } },
    runner: { kind: 'command', command: ['true'], env: {} },
  },
});

async function propose(client, reader, change) {
  const { version, policy } = (await reader.get('/policy').expect(200)).body;
  return client.put('/policy').send({ policy: { ...policy, ...change }, basedOn: version });
}

function expectRefusal({ status, type, body }, expected, rule) {
  expect({ status, type, rule: body.rule }).toEqual({
    status: expected,
    type: 'application/problem+json',
    rule,
  });
  expect(body.policyVersion).toBeGreaterThan(0);
}

describe('a personal token', () => {
  it('is logged only as a digest, and fails on every replica once revoked', async () => {
    const { admin, kim, issue, clientWith } = await instance.hire();
    const { id, token } = await issue('sam');
    expect(token).toMatch(/^ond_[\w-]{43}$/);
    const elsewhere = clientWith(token, instance.secondUrl);
    await elsewhere.get('/tasks').expect(200);
    await (await instance.hire()).clientWith(token).get('/tasks').expect(401);

    await admin.delete(`/tokens/${token}`).expect(404);
    expectRefusal(await kim.delete(`/tokens/${id}`), 403, 'not-permitted');
    expectRefusal(await kim.post('/tokens').send({ person: 'boss' }), 403, 'not-permitted');
    await admin.delete(`/tokens/${id}`).expect(200);
    await elsewhere.get('/tasks').expect(401);

    const { text } = await admin.get('/events').expect(200);
    expect(text).toContain(createHash('sha256').update(token).digest('hex'));
    expect(text).not.toContain(token);
    expect(await itemsOf(kim, '/tokens')).toMatchObject([{ person: 'kim', revokedAt: null }]);
  });

  it("keeps to its scope, its person's voice and its person's items", async () => {
    const { boss, sam, kim, issue, clientWith } = await instance.hire();
    const reader = clientWith((await issue('boss', 'read')).token);
    await reader.post('/pause').expect(403, /only read/);
    await reader
      .post('/messages')
      .send(messageFrom('boss', 'stop'))
      .expect(403, /only read/);
    for (const path of [
      '/events',
      '/events/x/chain',
      '/outbox',
      '/why/x',
      '/policy',
      '/policy/history',
    ]) {
      await sam.get(path).expect(403);
      expect((await reader.get(path)).status).toBe(path.includes('/x') ? 404 : 200);
    }
    await sam.post('/rehearse').send(messageFrom('sam', 'hi')).expect(403);
    await sam.post('/policy/test').expect(403);

    const asBoss = [
      { sender: { id: 'u-boss' } },
      { conversation: 'u-boss' },
      { conversation: 'u-boss', group: true },
    ];
    for (const fields of asBoss)
      await sam
        .post('/messages')
        .send(messageFrom('sam', 'hi', fields))
        .expect(403);
    await sam
      .post('/messages')
      .send(messageFrom('sam', 'remind me in 2 hours to call'))
      .expect(202);
    await eventually(async () => expect(await itemsOf(sam, '/commitments')).toHaveLength(1));
    const [{ id }] = await itemsOf(boss, '/commitments');
    expect(await itemsOf(kim, '/commitments')).toEqual([]);
    await kim.get(`/commitments/${id}`).expect(404);
    await sam.get(`/commitments/${id}`).expect(200);
  });
});

describe('a stranger', () => {
  it("is marked as unverified until the manager adds them, which the API's policy keeps", async () => {
    const { admin, boss } = await instance.hire();
    await propose(boss, boss, { executors: releasing('L1') });
    const request = { ...messageFrom('u7', '@sre release it'), sender: { id: 'u7', name: 'Kay' } };
    await admin.post('/messages').send(request).expect(202);
    await eventually(async () => expect(await itemsOf(boss, '/approvals')).toHaveLength(1));
    const [{ code, ...approval }] = await itemsOf(boss, '/approvals');
    expect(approval).toMatchObject({ requester: 'webhook:u7', unverified: true, rule: 'stranger' });
    expect((await boss.get('/console/approvals')).body).toMatchObject([
      { askedBy: 'webhook:u7 (unverified name "Kay")' },
    ]);
    await boss.post(`/approvals/${code}/approve`).expect(200);
    expect(await itemsOf(boss, '/tasks')).toMatchObject([{ unverified: true }]);

    await boss
      .post('/messages')
      .send(messageFrom('boss', `add ${code}`))
      .expect(202);
    await eventually(async () =>
      expect(await itemsOf(boss, '/tasks')).toMatchObject([{ unverified: false }]),
    );
    expect((await propose(boss, boss, { executors: releasing('L3') })).status).toBe(200);
    const { policy } = (await boss.get('/policy')).body;
    expect(policy.people['webhook:u7']).toEqual({ channels: { webhook: 'u7' }, addedAs: 'Kay' });
  });
});

describe('the policy', () => {
  it('changes once, when the manager approves, and the history says so', async () => {
    const { admin, boss, sam, kim } = await instance.hire();
    const asked = await propose(sam, boss, { executors: releasing('L1') });
    expect([asked.status, asked.body.outcome]).toEqual([202, 'needs_approval']);
    const { id, code } = asked.body.approval;

    expect(await itemsOf(boss, '/approvals')).toMatchObject([
      {
        id,
        code,
        status: 'pending',
        requester: 'sam',
        approvers: ['boss'],
        subject: { changes: [{ path: 'executors.sre' }] },
      },
    ]);
    expect((await itemsOf(sam, '/approvals'))[0].subject).toEqual({ kind: 'policy' });
    expect(await itemsOf(kim, '/approvals')).toEqual([]);
    for (const client of [sam, admin])
      expectRefusal(await client.post(`/approvals/${code}/approve`), 403, 'not-an-approver');

    await boss.post(`/approvals/${code.toLowerCase()}/approve`).expect(200);
    expectRefusal(await boss.post(`/approvals/${id}/reject`), 409, 'approval-settled');
    expectRefusal(await boss.post('/approvals/0000/reject'), 404, 'unknown-approval');
    expect(await itemsOf(boss, '/policy/history')).toMatchObject([
      { version: 1, by: null },
      { version: 2, by: 'boss', changes: [{ path: 'executors.sre' }] },
    ]);
    expect((await itemsOf(boss, `/why/${code}`)).map(({ type }) => type)).toEqual(
      expect.arrayContaining(['request.submitted', 'approval.settled', 'policy.changed']),
    );
  });

  it('is refused when it is stale, misspelt or names nobody', async () => {
    const { boss } = await instance.hire();
    const { policy } = (await boss.get('/policy')).body;
    expectRefusal(await boss.put('/policy').send({ policy, basedOn: 0 }), 409, 'stale-policy');
    const executors = releasing('L1');
    executors.sre.operations.run.alow = ['boss'];
    expect((await propose(boss, boss, { executors })).body.detail).toMatch(
      /run\.alow: is not part/,
    );
    expect((await propose(boss, boss, { manager: 'nobody' })).body.detail).toMatch(
      /^policy\.manager: /,
    );
  });

  it('can be sent back with a comment', async () => {
    const { admin, boss } = await instance.hire();
    const { code } = (await admin.delete('/people/kim').expect(202)).body.approval;
    await boss
      .post(`/approvals/${code}/return`)
      .send({})
      .expect(400, /comment/);
    await boss
      .post(`/approvals/${code}/return`)
      .send({ comment: `Not yet ${HOOK_SECRET}` })
      .expect(200);
    expect(await itemsOf(boss, '/approvals?status=returned')).toMatchObject([
      { settledBy: 'boss', comment: 'Not yet [secret]' },
    ]);
  });

  it("ends a leaver's rights, and gets a new manager only from the administrator", async () => {
    const { admin, boss, sam, kim } = await instance.hire();
    await boss.delete('/people/boss').expect(409);
    await boss.delete('/people/nobody').expect(404);
    await boss.delete('/people/kim').expect(200);
    await kim.get('/tasks').expect(401);

    const appointment = { person: 'sam', reason: 'boss has left', formerLeaves: true };
    expectRefusal(await sam.post('/manager').send(appointment), 403, 'not-permitted');
    expectRefusal(await sam.post('/pause'), 403, 'not-permitted');
    await admin.post('/manager').send(appointment).expect(200);
    await boss.get('/tasks').expect(401);
    await sam.post('/pause').expect(200);
    expect((await sam.get('/policy')).body).toMatchObject({ version: 3, paused: true });
    await sam.post('/resume').expect(200);
    expect((await sam.get('/policy')).body.paused).toBe(false);
  });
});

it('lets people state, correct and retire their own memories', async () => {
  const { admin, sam, kim } = await instance.hire();
  const stated = (await sam.post('/memories').send({ text: '请用中文' }).expect(201)).body;
  expect(await itemsOf(sam, '/memories')).toMatchObject([
    { id: stated.id, kind: 'preference', person: 'sam', sourceEventId: stated.requestId },
  ]);
  expect(await itemsOf(kim, '/memories')).toEqual([]);
  expectRefusal(await kim.delete(`/memories/${stated.id}`), 403, 'not-the-owner');
  expectRefusal(await admin.post('/memories').send({ text: 'x' }), 403, 'needs-a-person');

  const { id } = (await sam.put(`/memories/${stated.id}`).send({ text: 'Be brief' }).expect(200))
    .body;
  expect(await itemsOf(sam, '/memories')).toMatchObject([{ id, text: 'Be brief' }]);
  await sam.delete(`/memories/${id}`).expect(200);
  expectRefusal(await sam.delete(`/memories/${id}`), 404, 'unknown-memory');
  expect(await itemsOf(sam, '/memories?status=retired')).toMatchObject([
    { replacedBy: id },
    { replacedBy: null },
  ]);
});

describe('intake', () => {
  it('stores no known secret from a message or a folder', async () => {
    const runner = {
      kind: 'agent',
      instructions: `Log in with ${HOOK_SECRET}`,
      mcp: {},
      maxSteps: 1,
    };
    const { admin } = await instance.hire({
      ...CONFIG,
      executors: { sre: { ...releasing('L3').sre, runner } },
      files: { 'TOOLS.md': `Use ${HOOK_SECRET}` },
    });
    const sender = { id: 'u-sam', name: HOOK_SECRET };
    await admin
      .post('/messages')
      .send(messageFrom('sam', `try ${instance.adminToken}`, { sender }))
      .expect(202);
    const { text } = await admin.get('/events').expect(200, /Use \[secret\].*try \[secret\]/);
    expect(text).not.toContain(HOOK_SECRET);
  });

  it('takes only the manager\'s own "stop" as urgent, even past the rate limit', async () => {
    const { admin } = await instance.hire();
    const say = (...message) => admin.post('/messages').send(messageFrom(...message));
    const group = { conversation: 'team', group: true };
    await say('sam', 'stop').expect(202);
    await Promise.all(Array.from({ length: 120 }, () => say('boss', 'stop', group).expect(202)));
    await say('boss', 'hello').expect(429);
    await say('boss', 'Ada, stop', group).expect(202);
    await say('boss', '恢复').expect(202);
    const received = await itemsOf(admin, '/events?type=message.received&limit=200');
    expect(received.filter(({ data }) => data.urgent).map(({ data }) => data.text)).toEqual([
      'Ada, stop',
      '恢复',
    ]);
  });
});

describe('the command line', () => {
  function terminal(token = instance.adminToken) {
    vi.stubEnv('ONDUTY_URL', `${instance.url}/`).stubEnv('ONDUTY_TOKEN', token);
    const printed = vi.spyOn(console, 'log').mockImplementation(() => {});
    vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks());
    return async (running) => running.then(() => printed.mock.lastCall[0]);
  }

  it('says that an edit waits, what it would change, and why', async () => {
    const { id } = await instance.hire();
    const employees = [{ id, config: { ...CONFIG, executors: releasing('L3') }, warnings: [] }];
    const [{ notes }] = await applyFolders(
      { employees, failures: [] },
      instance.submit,
      instance.replica,
    );
    const [, code] = /waiting for boss to say "approve (\w+)"/.exec(notes[0]);

    const output = terminal();
    expect(await output(testPolicy(undefined, { employee: id }))).toMatch(
      /executors\.sre: nothing -> /,
    );
    expect(await output(why(code, { employee: id }))).toMatch(
      /config\.submitted[^]*approval\.requested/,
    );
    await expect(testPolicy('0000', { employee: id })).rejects.toThrow(/No policy change "0000"/);
  });

  it('manages tokens and the manager, and finds the employee of a personal token', async () => {
    const { id: employee } = await instance.hire();
    await instance.hire();
    const output = terminal();
    await expect(listTokens({})).rejects.toThrow(/Choose one with --employee/);
    const token = await output(issueToken('sam', { employee, scope: 'act' }));
    expect(await output(appoint('kim', { employee, reason: 'On leave' }))).toMatch(/^kim is now/);

    vi.stubEnv('ONDUTY_TOKEN', token);
    const rows = (await output(listTokens({}))).split('\n').map((line) => line.split('\t'));
    expect(rows.map(([, holder]) => holder)).toEqual(['sam', 'sam']);
    await revokeToken(rows[1][0], {});
    await expect(listTokens({})).rejects.toThrow(/Send the admin token/);
  });
});
