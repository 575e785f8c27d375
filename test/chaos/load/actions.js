import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLERKS } from '../installation/employees.js';
import { clientOf } from './client.js';

const REJECT_EVERY = 5;
const LOOK_EVERY_MS = 2000;

/** Work that needs an approval, and a manager who answers whatever the API says is waiting. */
export async function startActions(installation) {
  const api = clientOf(installation, 'api');
  const asked = new Map();
  const stopping = new AbortController();

  async function ask() {
    const n = asked.size;
    const goal = `release-${n}`;
    const action = {
      goal,
      employee: CLERKS[n % CLERKS.length],
      answer: n % REJECT_EVERY === REJECT_EVERY - 1 ? 'reject' : 'approve',
    };
    asked.set(goal, action);
    const body = { task_id: goal, user_goal: goal, assigned_to: 'sre' };
    await api.insist('POST', `/v1/employees/${action.employee}/tasks`, { body });
  }

  async function manage(employee, token) {
    const path = `/v1/employees/${employee}/approvals`;
    while (!stopping.signal.aborted) {
      const waiting = await api.ask('GET', `${path}?status=pending`);
      for (const { id, subject } of waiting?.body.items ?? []) {
        const action = asked.get(JSON.stringify(subject).match(/release-\d+/)[0]);
        action.answeredAt ??= Date.now();
        // An impatient double click, which reaches both replicas.
        const click = () => api.ask('POST', `${path}/${id}/${action.answer}`, { token, body: {} });
        await Promise.all([click(), click()]);
      }
      await sleep(LOOK_EVERY_MS);
    }
  }

  async function noteStatus(action) {
    const task = await api.ask('GET', `/v1/employees/${action.employee}/tasks/${action.goal}`);
    if (task?.status === 200) action.status = task.body.status;
  }

  for (const employee of CLERKS) {
    const path = `/v1/employees/${employee}/tokens`;
    let token;
    while (!token)
      ({ token } = (await api.insist('POST', path, { body: { person: 'boss' } })).body);
    void manage(employee, token);
  }

  return {
    ask,
    stop: () => stopping.abort(),
    /** What was asked for, with each task's status now, and what the side effect has noted. */
    async record() {
      for (const action of asked.values()) {
        if (action.answer === 'approve' && action.status !== 'completed') await noteStatus(action);
      }
      const lines = readFileSync(installation.runsFile, 'utf8').split('\n').filter(Boolean);
      return { actions: [...asked.values()], runs: lines.map((line) => JSON.parse(line)) };
    },
  };
}
