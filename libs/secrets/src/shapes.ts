import { isPlaceholder, type Span } from './span.js';

const TOKEN_SHAPES = [
  /sk-(?=[\w-]{0,80}[A-Z\d])(?:proj-|ant-|svcacct-|admin-|or-v1-)[\w-]{20,}/, // OpenAI, Anthropic
  /sk-[A-Za-z\d]{20,}/, // OpenAI, Qwen, DeepSeek
  /(?:AKIA|ASIA)[A-Z\d]{16}/, // AWS
  /LTAI[A-Za-z\d]{12,}/, // Aliyun
  /(?:gh[pousr]|github_pat)_\w{30,}/, // GitHub
  /gl(?:pat|rt|dt|ptt)-[\w-]{20,}(?:\.[\w-]+)*/, // GitLab
  /(?:xox[abeprs]|xapp)-\d[\w-]{9,}/, // Slack
  /[sr]k_(?:live|test)_[A-Za-z\d]{16,}/, // Stripe
  /AIza[\w-]{35}|GOCSPX-[\w-]{20,}|ya29\.[\w-]{20,}(?:\.[\w-]+)*/, // Google
  /(?:bot)?\d{8,12}:AA[\w-]{32,}/, // Telegram
  /npm_[A-Za-z\d]{36}/,
  /whsec_[A-Za-z\d+/]{16,}={0,2}/,
  /ond_[\w-]{43}/,
  /eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*/, // JWT
];
const ANY_TOKEN = TOKEN_SHAPES.map((shape) => shape.source).join('|');

// A token is a whole run of its characters, so that each run is tried only once.
const TOKEN = new RegExp(String.raw`(?<![\w-])(?:${ANY_TOKEN})[\w-]*`, 'g');

const KEY_KIND = '[A-Z\\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----';
const WHOLE_KEY = `(?:(?!-----)[^])*?-----END ${KEY_KIND}`;
const KEY_CUT_SHORT = String.raw`(?:(?:\s|\\n)+[A-Za-z\d+/=]{16,})+`;
const PRIVATE_KEY = new RegExp(`-----BEGIN ${KEY_KIND}(?:${WHOLE_KEY}|${KEY_CUT_SHORT})`, 'g');

/** In each of these the secret is the one group, and ends the match. */
const SETTINGS = [
  /authorization["']?[:：=] {0,3}["']?(?:bearer|basic|token) +([\w.~+/=-]+)/gi,
  /\bbearer +((?=[a-z._-]{0,40}\d)[\w.~+/=-]{12,}|[\w.~+/=-]{32,})/gi,
  /\bBasic +((?=[A-Za-z]{0,40}[\d=])(?=.[a-z]{0,8}[A-Z])[A-Za-z\d+/]{10,}={0,2})/g,
  /:\/\/[^\s:/@]*:([^\s/,，。]+)(?=@[\w[])/g,
  /[?&](?:\w{0,20}(?:token|secret|password|signature)|api[_-]?key|pwd|sig)=([!$%*+\--~]+)/gi,
  /[?&]key=([\w-]{20,})/g,
  /(?:hooks\.slack\.com\/services|\/open-apis\/bot\/v2\/hook)\/([\w/-]{20,})/g,
];

/** Secrets that are known by their shape, or by their place in a header or a URL. */
export function findShaped(text: string): Span[] {
  const spans: Span[] = [];
  for (const shape of [TOKEN, PRIVATE_KEY, ...SETTINGS]) {
    // Most texts hold nothing, and `search` finds that out without copying the expression.
    if (text.search(shape) < 0) continue;
    for (const { 0: whole, 1: secret = whole, index } of text.matchAll(shape)) {
      const end = index + whole.length;
      if (!isPlaceholder(secret)) spans.push([end - secret.length, end]);
    }
  }
  return spans;
}
