import { parseJson } from '@onduty/kernel';
import type { Http, HttpRequest } from '@onduty/net';
import { z } from 'zod';
import {
  quotaUsedUp,
  readReply,
  requestJson,
  type Failure,
  type ApiReply,
} from '../kit/replies.js';
import { hmac } from '../kit/signatures.js';

export const DINGTALK_URL = 'https://api.dingtalk.com';
/** The older API and the groups' robots give a number, and the newer API a name. */
const QUOTA_CODES = ['90030', 'Forbidden.AccessDenied.ApiCountLimitForOrg'];

const Code = z.union([z.string(), z.number()]).optional().catch(undefined);
const Coded = z.object({ code: Code, errcode: Code, sub_code: Code });

/** Any call may meet the monthly quota, under any HTTP status. */
export async function callDingtalk<Body>(
  http: Http,
  url: URL,
  json: object,
  schema: z.ZodType<Body>,
  options?: HttpRequest,
): Promise<ApiReply<Body> | Failure> {
  const response = await requestJson(http, url, json, options);
  if ('outcome' in response) return response;
  const codes = Object.values(parseJson(response.body, Coded) ?? {}).map(String);
  const code = codes.find((one) => QUOTA_CODES.includes(one));
  return code === undefined ? readReply(response, schema) : quotaUsedUp('DingTalk', code);
}

/** The same for what DingTalk posts to us, and for what we post to a group's robot. */
export function signatureOf(secret: string, timestamp: string): string {
  return hmac(secret, `${timestamp}\n${secret}`).toString('base64');
}
