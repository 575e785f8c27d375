// Configuration is stored in the log, which never expires. No message here shows the value.
import { z } from 'zod';
import { REFERENCE } from '../references.js';
import { expecting } from './section.js';

const EXPECTED_URL = 'an http:// or https:// URL, which may hold references such as ${NAME}';

function referenceSuchAs(example: string) {
  const expected = `a reference such as "${example}"`;
  return z
    .string(expecting(expected))
    .trim()
    .regex(
      new RegExp(`^${REFERENCE.source}$`),
      `expected ${expected}. Put the secret itself in that environment variable`,
    );
}

export const secret = referenceSuchAs('${WEBHOOK_SECRET}');
export const apiKey = referenceSuchAs('${MODEL_KEY}');
export const token = referenceSuchAs('${AGENT_TOKEN}');

/** A group robot's URL is all that it takes to post there. */
export const secretUrl = referenceSuchAs('${ROBOT_URL}');

/** An id that is no secret, given as it is or by reference. */
export const template = z
  .string(expecting('text, or a reference such as "${APP_ID}"'))
  .trim()
  .regex(/^[^\p{Cc}\p{Cs}]+$/u, 'expected one line of text');

/** Valid both as a port and as a password, the two things that follow a colon. */
const AFTER_COLON = '00000';

export const url = z
  .string(expecting(EXPECTED_URL))
  .trim()
  .superRefine((template, context) => {
    const sample = withSampleValues(template);
    if (
      !/^https?:\/\//i.test(sample) ||
      /\$\{|[\p{Cc}\p{Cs}]/u.test(sample) ||
      !URL.canParse(sample)
    ) {
      context.addIssue(`expected ${EXPECTED_URL}`);
      return;
    }
    const { password } = new URL(sample);
    const isReference = password === AFTER_COLON && !template.includes(`:${AFTER_COLON}@`);
    if (password !== '' && !isReference) {
      context.addIssue(
        'expected a URL without a password. Put the password in an environment variable, ' +
          'and write "https://user:${PASSWORD}@host/"',
      );
    }
  });

/** Fills in each reference with something that fits its place, so that the rest can be checked. */
function withSampleValues(template: string): string {
  return template.replace(REFERENCE, (reference, _name, offset: number) => {
    if (offset > 0) return template[offset - 1] === ':' ? AFTER_COLON : 'sample';
    return template.startsWith('://', reference.length) ? 'https' : 'https://sample';
  });
}
