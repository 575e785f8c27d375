import { z } from 'zod';
import { Unreadable } from '../failure.js';
import { Client, jsonOf } from '../http/client.js';
import type { SourceContext } from '../source.js';

const MAX_PAGES = 100;
const NOT_SLACK = {
  en: "the answer is not what Slack's API gives",
  zh: '返回的不是 Slack API 的内容',
};

const Envelope = z.object({
  ok: z.boolean(),
  error: z
    .string()
    .regex(/^\w{1,60}$/)
    .catch('an unknown error'),
});
const Paged = z.object({
  response_metadata: z.object({ next_cursor: z.string().optional() }).optional(),
});

/** Slack's `ok: false`. */
export class Refused extends Unreadable {
  constructor(readonly code: string) {
    super({ en: `Slack answered ${code}`, zh: `Slack 返回 ${code}` });
  }
}

export class Slack {
  private readonly client: Client;

  constructor(context: SourceContext) {
    if (context.slack === undefined)
      throw new Unreadable({
        en: 'the employee has no Slack account',
        zh: '这位员工没有 Slack 账号',
      });
    const { botToken, apiUrl: url = 'https://slack.com' } = context.slack;
    const headers = { authorization: `Bearer ${botToken}` };
    // The address is the account's, whoever named the channel.
    this.client = new Client({ url, headers }, { ...context, allow: undefined });
  }

  async call<Value>(method: string, schema: z.ZodType<Value>, form: Record<string, string> = {}) {
    const answer = await this.client.request({
      url: new URL(`${this.client.url.href.replace(/(\/api)?\/?$/, '')}/api/${method}`),
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: new URLSearchParams(form).toString(),
    });
    const body = jsonOf(answer);
    const envelope = Envelope.safeParse(body).data;
    if (envelope?.ok === false) throw new Refused(envelope.error);
    const { success, data } = schema.safeParse(body);
    if (envelope === undefined || !success) throw new Unreadable(NOT_SLACK);
    return data;
  }

  async *pages<Page>(method: string, schema: z.ZodType<Page>, form: Record<string, string>) {
    let cursor: string | undefined;
    for (let count = 0; count < MAX_PAGES; count++) {
      const given: Record<string, string> = { ...form, limit: '200', ...(cursor && { cursor }) };
      const page = await this.call(method, schema.and(Paged), given);
      yield page;
      cursor = page.response_metadata?.next_cursor;
      if (!cursor) return;
    }
    throw new Unreadable({
      en: `a list has more than ${MAX_PAGES} pages`,
      zh: `列表超过了 ${MAX_PAGES} 页`,
    });
  }
}
