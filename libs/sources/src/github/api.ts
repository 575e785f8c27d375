import type { SourceOf } from '@onduty/events';
import { z } from 'zod';
import { Unreadable } from '../failure.js';
import { Client, jsonOf, nextPageOf } from '../http/client.js';
import type { Answer } from '../http/exchange.js';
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
  private readonly client: Client;
  private owner?: Promise<string>;

  constructor(
    private readonly source: SourceOf<'github'>,
    context: SourceContext,
  ) {
    if (!/^[\w-]+\/(?!\.\.?$)[\w.-]+$/.test(source.repo)) {
      throw new Unreadable({
        en: 'the repository is not named as owner/name',
        zh: '仓库名不是 owner/name 的形式',
      });
    }
    const { apiUrl: url = `https://${API_HOST}`, token } = source;
    const headers = token === undefined ? undefined : { authorization: `Bearer ${token}` };
    this.repo = `repos/${source.repo}`;
    this.client = new Client({ url, headers }, { ...context, allow: withApi(context.allow) });
  }

  async get<Value>(path: string, schema: z.ZodType<Value>, query: Query = {}): Promise<Value> {
    return this.valueOf(await this.request(this.urlOf(path, query)), schema);
  }

  /** The pages of a list, for as long as the caller goes on. */
  async *pages<Entry>(path: string, schema: z.ZodType<Entry[]>, query: Query) {
    let url: URL | undefined = this.urlOf(path, { ...query, per_page: '100' });
    for (let count = 0; url !== undefined; count++) {
      if (count === MAX_PAGES)
        throw new Unreadable({
          en: `a list has more than ${MAX_PAGES} pages`,
          zh: `列表超过了 ${MAX_PAGES} 页`,
        });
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

  private request(url: URL): Promise<Answer> {
    return this.client.request({ url, headers: HEADERS });
  }

  private urlOf(path: string, query: Query): URL {
    const url = new URL(path, this.client.url.href.replace(/\/?$/, '/'));
    url.search = new URLSearchParams(query).toString();
    return url;
  }

  private valueOf<Value>(answer: Answer, schema: z.ZodType<Value>): Value {
    if (answer.status === 401) {
      throw new Unreadable(
        this.source.token
          ? { en: 'GitHub refused the token (HTTP 401)', zh: 'GitHub 拒绝了令牌（HTTP 401）' }
          : { en: 'GitHub wants a token (HTTP 401)', zh: 'GitHub 要求提供令牌（HTTP 401）' },
      );
    }
    if (answer.status === 404 || answer.status === 410) {
      throw new NotFound({
        en: `${this.source.repo} was not found, or the token may not read it`,
        zh: `找不到 ${this.source.repo}，或令牌无权读取它`,
      });
    }
    const { success, data } = schema.safeParse(jsonOf(answer));
    if (!success)
      throw new Unreadable({
        en: "the answer is not what GitHub's API gives",
        zh: '返回的不是 GitHub API 的内容',
      });
    return data;
  }
}

/** People allow the host that they see in links. */
function withApi(allow: SourceContext['allow']): SourceContext['allow'] {
  return allow?.includes('github.com') ? [...allow, API_HOST] : allow;
}
