import { createHmac } from 'node:crypto';
import { pingsOnFeishu, shown } from './feishu.js';
import { secret, settingsOf, standIn } from './server.js';
import { pingsOnWecom } from './wecom.js';

const mac = (key, text) => createHmac('sha256', key).update(text).digest('base64');
const wordsOf = ({ text, markdown }) =>
  text?.content ?? markdown.content ?? markdown.text.replaceAll('  \n', '\n');

const KINDS = {
  dingtalk: {
    field: 'errcode',
    codes: { unsigned: 310000, final: 300001, tooFast: 130101 },
    limits: { perMinute: 20, bytes: 20_000 },
    isSigned: (key, { searchParams: query }) =>
      query.get('sign') === mac(key, `${query.get('timestamp')}\n${key}`),
    read: (json) => ({
      text: wordsOf(json),
      pings: json.at !== undefined || /@所有人/.test(wordsOf(json)),
    }),
    sizeOf: (body) => Buffer.byteLength(body),
  },
  feishu: {
    field: 'code',
    codes: { unsigned: 19021, final: 19001, tooFast: 11232 },
    limits: { perMinute: 100, bytes: 20_000 },
    isSigned: (key, _, json) => json.sign === mac(`${json.timestamp}\n${key}`, ''),
    read: ({ content }) => ({ text: shown(content), pings: pingsOnFeishu(content) }),
    sizeOf: (body) => Buffer.byteLength(body),
  },
  wecom: {
    field: 'errcode',
    codes: { final: 93000, tooFast: 45009 },
    limits: { perMinute: 20, bytes: 2048 },
    isSigned: () => true,
    read: (json) => ({
      text: wordsOf(json),
      pings: json.text?.mentioned_list !== undefined || pingsOnWecom(wordsOf(json)),
    }),
    sizeOf: (body) => Buffer.byteLength(wordsOf(JSON.parse(body))),
  },
};

/** A group's robot. Every answer is HTTP 200. */
export async function startRobot(platform, { now }) {
  const { field, codes, limits, isSigned, read, sizeOf } = KINDS[platform];
  const [accessKey, signingKey] = [secret(), secret()];
  const answer = (code) => [200, { [field]: code }];

  function route({ url, body, json }) {
    if (url.searchParams.get('key') !== accessKey) return answer(codes.final);
    if (robot.refusal) return answer(robot.refusal);
    if (!isSigned(signingKey, url, json)) return answer(codes.unsigned);
    return robot.send({
      error_in_200: answer(codes.final),
      rate_limit: answer(codes.tooFast),
      post() {
        if (robot.breaks(sizeOf(body) > limits.bytes)) return answer(codes.final);
        if (robot.isOverRate('group', limits.perMinute, 60_000)) return answer(codes.tooFast);
        robot.posted.push(read(json));
        return answer(0);
      },
    });
  }

  const robot = await standIn({ now, route });
  const secrets = {
    url: `${robot.url}/send?key=${accessKey}`,
    ...(codes.unsigned && { secret: signingKey }),
  };
  return Object.assign(robot, { settings: () => settingsOf({ platform }, secrets) });
}
