// A working day in which a little of everything happens, and a little of everything goes wrong.
import { until } from '../support/processes.js';
import { replying } from '../support/team.js';

export const TRACE_ID = '4bf92f3577b34da6a3ce929d0e0e4736';

const program = (report, more) => ({
  kind: 'command',
  command: [process.execPath, '-p', `JSON.stringify(${report})`],
  level: 'L0',
  ...more,
});

/** `lead` is what is added to the example team. */
export function employees({ chatsUrl, modelUrl }) {
  const webhook = { url: chatsUrl, secret: '${WEBHOOK_SECRET}' };
  const model = { provider: 'openai', model: 'main', baseUrl: `${modelUrl}/v1` };
  return {
    lead: {
      channels: { webhook },
      model: { ...model, price: { input: 3, output: 15 } },
      inbox: { settle: '0s' },
      outbox: { quietHours: false },
    },
    ada: {
      channels: { webhook, telegram: { botToken: '${BOT_TOKEN}', apiUrl: chatsUrl } },
      outbox: { quietHours: false },
      executors: {
        tracer: program(`{ status: 'completed', summary: process.env.TRACEPARENT }`, {
          allow: ['anyone'],
        }),
        broken: program(`{ status: 'failed', summary: 'No luck.' }`),
        remote: program('{}', { pool: 'unserved' }),
      },
      routines: {
        audit: { cron: '0 0 29 2 *', task: { executor: 'broken', goal: 'Check the books' } },
      },
    },
  };
}

export function answerAsModel({ messages }) {
  const isAside = messages.at(-1).content.includes('talking to myself');
  const proposal = isAside ? { decision: 'IGNORE', actions: [] } : replying('Oslo.');
  return {
    toolCalls: [{ name: 'decide', arguments: JSON.stringify(proposal) }],
    usage: { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1100 },
  };
}

/** A day later it is overdue. */
export async function leaveUnanswered(onduty) {
  await onduty.write('remind me in 1 second to water the plants');
  await until('the reminder', async () =>
    (await onduty.list('outbox')).some(
      ({ kind, status }) => kind === 'reminder' && status === 'sent',
    ),
  );
}

export async function work(onduty) {
  const post = (employee, path, body) =>
    onduty.request('POST', `/v1/employees/${employee}/${path}`, body);
  const task = (employee, executor, more) =>
    post(employee, 'tasks', { user_goal: 'See to 2.4.0', assigned_to: executor, ...more });
  const tellLead = (text, from) => onduty.write(text, { employee: 'lead', from });

  await task('ada', 'remote');
  await post('ada', 'routines/audit/run', {});
  await task('lead', 'product');
  await task('lead', 'test');
  await task('lead', 'sre', { operations: ['release'] });
  await task('lead', 'nobody');
  await post('lead', 'notifications', { to: 'boss', text: 'Stand-up', afterSeconds: 3600 });
  await tellLead('What is the capital of Norway?', 'lee');
  await tellLead('I was only talking to myself there', 'sam');
  await onduty.write('remind me in 2 seconds to stretch', { from: 'lee' });
  await onduty.write('remind me in 2 hours to call Sam', { from: 'gone' });
  await onduty.write('remind me in 2 hours to call Lee', { from: 'flaky' });
  await askUnderTrace(onduty);
}

function askUnderTrace({ origin, token }) {
  return fetch(`${origin}/v1/employees/ada/messages`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      traceparent: `00-${TRACE_ID}-00f067aa0ba902b7-01`,
    },
    body: JSON.stringify({
      id: 'traced',
      conversation: 'kim',
      sender: { id: 'kim' },
      text: '@tracer go',
    }),
  });
}
