import { randomUUID } from 'node:crypto';
import { writeEmployeeFolder } from '../../support/employee-folder.js';

export const WEBHOOK_SECRET = `whsec_${btoa(randomUUID())}`;

/** These run by the real clock, so the employee has no quiet hours. */
export function writeEmployee(dir, sink, more) {
  return writeEmployeeFolder(dir, sink, { outbox: { quietHours: false }, ...more });
}

/** Calls one employee's routes, and resolves with the body of a successful answer. */
export function clientOf(url, token, employee = 'ada') {
  async function call(path, body) {
    const response = await fetch(`${url}/v1/employees/${employee}/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${response.status} ${text}`);
    return response.headers.get('content-type').includes('json') ? JSON.parse(text) : text;
  }
  return {
    call,
    write: (text, conversation = 'boss') =>
      call('messages', { id: randomUUID(), conversation, sender: { id: 'boss' }, text }),
    list: async (what) => (await call(what)).items,
  };
}

/** The console's page, and the script that it names. */
export async function fetchConsole(url) {
  const page = await fetch(url);
  const [, path] = /<script[^>]* src="([^"]+)"/.exec(await page.text());
  return fetch(new URL(path, page.url));
}
