import type { SourceOf } from '@onduty/kernel';
import { z } from 'zod';
import { Unreadable } from '../failure.js';
import { SourceClient, jsonOf, nextPageOf } from '../http/client.js';
import type { Fetched } from '../http/exchange.js';
import type { SourceContext } from '../source.js';

const API_HOST = 'api.github.com';
const HEADERS = { accept: 'application/vnd.github+json' };
const MAX_PAGES = 100;

type Query = Record<string, string>;

/** GitHub says the same of what is not there and of what the token may not see. */
export class NotFound extends Unreadable {}

export class GitHub {
  /** The path of the repository. */
  readonly repo: string;
  private readonly client: SourceClient;
  private owner?: Promise<string>;

  constructor(
    private readonly source: SourceOf<'github'>,
    context: SourceContext,
  ) {
    if (!/^[\w-]+\/(?!\.\.?$)[\w.-]+$/.test(source.repo)) {
      throw new Unreadable((say) => say.github.badRepo());
    }
    const { apiUrl: url = `https://${API_HOST}`, token } = source;
    const headers = token === undefined ? undefined : { authorization: `Bearer ${token}` };
    this.repo = `repos/${source.repo}`;
    this.client = new SourceClient({ url, headers }, { ...context, allow: withApi(context.allow) });
  }

  async get<Value>(path: string, schema: z.ZodType<Value>, query: Query = {}): Promise<Value> {
    return this.valueOf(await this.request(this.urlOf(path, query)), schema);
  }

  /** The pages of a list, for as long as the caller goes on. */
  async *pages<Entry>(path: string, schema: z.ZodType<Entry[]>, query: Query) {
    let url: URL | undefined = this.urlOf(path, { ...query, per_page: '100' });
    for (let count = 0; url !== undefined; count++) {
      if (count === MAX_PAGES)
        throw new Unreadable((say) => say.tooManyPages({ limit: MAX_PAGES }));
      const answer = await this.request(url);
      url = nextPageOf(answer);
      yield { entries: this.valueOf(answer, schema), isLast: url === undefined };
    }
  }

  /** Whose review requests are read. */
  async reviewer(): Promise<string> {
    if (this.source.reviewer !== undefined) return this.source.reviewer;
    this.owner ??= this.get('user', z.object({ login: z.string() })).then(({ login }) => login);
    return this.owner;
  }

  private request(url: URL): Promise<Fetched> {
    return this.client.request({ url, headers: HEADERS });
  }

  private urlOf(path: string, query: Query): URL {
    const url = new URL(path, this.client.url.href.replace(/\/?$/, '/'));
    url.search = new URLSearchParams(query).toString();
    return url;
  }

  private valueOf<Value>(answer: Fetched, schema: z.ZodType<Value>): Value {
    if (answer.status === 401) {
      throw new Unreadable(
        this.source.token ? (say) => say.github.tokenRefused() : (say) => say.github.tokenWanted(),
      );
    }
    if (answer.status === 404 || answer.status === 410) {
      throw new NotFound((say) => say.github.notFound({ repo: this.source.repo }));
    }
    const { success, data } = schema.safeParse(jsonOf(answer));
    if (!success) throw new Unreadable((say) => say.github.invalid());
    return data;
  }
}

/** People allow the host that they see in links. */
function withApi(allow: SourceContext['allow']): SourceContext['allow'] {
  return allow?.includes('github.com') ? [...allow, API_HOST] : allow;
}
