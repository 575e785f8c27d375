import { looksPasted, splitPasted } from '@onduty/conversations';
import {
  isAllowed,
  LookupFailed,
  pageOf,
  read,
  webUrl,
  type Found,
  type Lookup,
  type LookupContext,
  type LookupDefinition,
} from '@onduty/kernel';
import { memberOf } from '@onduty/people';
import { clip } from '@onduty/text';
import { z } from 'zod';
import { linesVisible } from './story.js';
import { hasLink } from './written-link.js';

declare module '@onduty/kernel' {
  interface Reads {
    link: {
      /** It may lead to the hosts in `allow`, and with `anyPublicHost` to every public one too. */
      query: { url: string; allow: string[]; anyPublicHost: boolean };
      result: { title?: string; text: string };
    };
  }
}

const TITLE_CHARACTERS = 150;

const Fields = z.object({ url: z.string().trim().max(4000), page: z.int().min(1).default(1) });
type Fields = z.infer<typeof Fields>;

export const readLink: LookupDefinition<Fields> = {
  name: 'read_link',
  description: 'Reads the page or file at a link. Give the url exactly as it was written.',
  schema: Fields,
  run,
};

function* run(context: LookupContext, fields: Fields): Lookup<Found> {
  const { config } = context.state;
  const url = urlOf(fields.url);
  const isWritten = membersWords(context).some((text) => hasLink(text, url));
  // The list can name the company's own sites, which a stranger has no right to.
  const isMember = memberOf(config, context.trigger.turn.speaker.person) !== undefined;
  const allow = isMember ? config.fromChat.allow : [];
  if (!isWritten && !isAllowed(url, allow)) {
    throw new LookupFailed(
      isMember
        ? 'No member typed exactly this link outside a paste, and its host is not on the allow-list. The speaker can send the link in a message of their own, or the manager can add the host to fromChat.allow.'
        : 'Only a link that a member wrote can be read for somebody who is not one. The speaker can ask a member to send it.',
    );
  }

  // Nothing in a link is ever a reference to a secret.
  const href = url.href.replaceAll('${', '$%7B');
  const { title, text } = yield* read('link', { url: href, allow, anyPublicHost: isWritten });
  const data = {
    title: title ? clip(title, TITLE_CHARACTERS) : undefined,
    ...pageOf(text, fields.page),
  };
  return { data, isOutsideText: true };
}

function urlOf(given: string): URL {
  const url = webUrl(/^\w+:\/\//.test(given) ? given : `https://${given}`);
  if (!url) throw new LookupFailed('Only an http or https link can be read.');
  if (url.username || url.password || given.includes('[secret]')) {
    throw new LookupFailed(
      'The link holds a login or a secret, which is never sent. The speaker can paste the text, or attach the file.',
    );
  }
  url.hash = '';
  return url;
}

/** What members typed themselves, which leaves out what they quoted, forwarded or pasted. */
function membersWords(context: LookupContext): string[] {
  const { state, found } = context;
  const typed = linesVisible(context)
    .filter(({ person }) => person !== undefined && memberOf(state.config, person) !== undefined)
    .map(({ text }) => splitPasted(text).typed)
    .filter((text) => !looksPasted(text));
  return [...typed, ...found.flatMap(({ memberLinks = [] }) => memberLinks)];
}
