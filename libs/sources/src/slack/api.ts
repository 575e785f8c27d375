import { z } from 'zod';
import { Unreadable } from '../failure.js';
import { SourceClient, jsonOf } from '../http/client.js';
import type { SourceContext } from '../source.js';

const MAX_PAGES = 100;

const Envelope = z.object({
  ok: z.boolean(),
  error: z
    .string()
    .regex(/^\w{1,60}$/)
    .catch('an unknown error'),
  /** The scopes, with `missing_scope`. */
  needed: z
    .string()
    .regex(/^[\w:.,]{1,200}$/)
    .optional()
    .catch(undefined),
});
const Paged = z.object({
  response_metadata: z.object({ next_cursor: z.string().optional() }).optional(),
});

/** Slack's `ok: false`. */
export class SlackError extends Unreadable {
  constructor(
    readonly code: string,
    needed?: string,
  ) {
    const answer = needed === undefined ? code : `${code} (${needed})`;
    super((say) => say.slack.answered({ answer }));
  }
}

export class Slack {
  private readonly client: SourceClient;

  constructor(context: SourceContext) {
    if (context.slack === undefined) throw new Unreadable((say) => say.slack.noAccount());
    const { botToken, apiUrl: url = 'https://slack.com' } = context.slack;
    const headers = { authorization: `Bearer ${botToken}` };
    // The address is the account's, whoever named the channel.
    this.client = new SourceClient({ url, headers }, { ...context, allow: undefined });
  }

  async call<Value>(method: string, schema: z.ZodType<Value>, form: Record<string, string> = {}) {
    const answer = await this.client.request({
      url: new URL(`${this.client.url.href.replace(/(\/api)?\/?$/, '')}/api/${method}`),
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: new URLSearchParams(form).toString(),
    });
    const body = jsonOf(answer);
    const envelope = Envelope.safeParse(body).data;
    if (envelope?.ok === false) throw new SlackError(envelope.error, envelope.needed);
    const { success, data } = schema.safeParse(body);
    if (envelope === undefined || !success) throw new Unreadable((say) => say.slack.invalid());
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
    throw new Unreadable((say) => say.tooManyPages({ limit: MAX_PAGES }));
  }
}
