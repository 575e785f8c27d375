import {
  asksForDeed,
  asksForNews,
  asksForWriting,
  asksSomething,
  deedsIn,
  describesProcedure,
  languageOfText,
  promisesToReturn,
  readAgendaRequest,
  readCommand,
  readHandover,
  readPlaces,
  readFollowUp,
  readTaskRemark,
  readUndo,
  readWhereabouts,
  splitRollback,
  stanceOf,
  withoutAddress,
} from '@onduty/language';
import { readPairingCode } from '@onduty/people';
import { codesIn, storable } from '@onduty/secrets';
import {
  asPlainText,
  bearsOn,
  isQuotedFrom,
  leadsElsewhere,
  linksIn,
  mentions,
  split,
  splitForGroup,
} from '@onduty/text';
import { findWhen } from '@onduty/time';
import { textOrMarkdown } from '../../libs/channels/src/platforms/kit/markdown.js';
import { fromMrkdwn, toMrkdwn } from '../../libs/channels/src/platforms/slack/mrkdwn.js';
import { toHtml } from '../../libs/channels/src/platforms/telegram/html.js';
import { toBotMarkdown } from '../../libs/channels/src/platforms/wecom/bot-content.js';
import { pageOf } from '../../libs/kernel/src/model/pages.js';
import { hasLink } from '../../libs/employee/src/lookups/written-link.js';
import { asOpening, asTitle } from '../../libs/sources/src/items.js';
import { excerptOf, withoutStyles } from '../../libs/sources/src/web/html.js';
import { withStrayBracketsEscaped } from '../../libs/sources/src/web/xml.js';
import { inGroup, replying, teamWorld } from './team.js';

/** An employee with a reminder and a task, so that every rule has a reason to read. */
function busyWorld(overrides) {
  const world = teamWorld(overrides);
  world.say('remind me at 3pm to call Lee');
  world.say('@analyst find why sales fell');
  return world;
}

/** Whatever reads text that a person, a model or a source wrote. Each gives a function of the text. */
export const PARSERS = {
  'a direct message': () => {
    const world = busyWorld({ model: undefined });
    return (text) => world.say(text);
  },
  "a group's message, and a model that repeats it": () => {
    const world = busyWorld();
    return (text) => {
      world.model = () => replying(text);
      world.say(text, inGroup);
    };
  },
  secrets: () => (text) => [storable(text, ['a known secret']), codesIn(text)],
  commands: () => (text) => [
    readCommand(text, 'Ada'),
    readUndo(text),
    readAgendaRequest(text, 0),
    readWhereabouts(text, 0),
    describesProcedure(text),
    readPairingCode(text),
    readHandover(text, ['sre']),
    splitRollback(text),
    readFollowUp(text),
    readTaskRemark(text),
    withoutAddress(text, 'Ada'),
    stanceOf(text),
    asksSomething(text),
  ],
  statements: () => (text) => [
    promisesToReturn(text),
    deedsIn(text),
    asksForNews(text),
    asksForWriting(text),
    asksForDeed(text, { doer: 'unnamed', verb: 'send' }),
  ],
  relevance: () => (text) => [
    bearsOn(text, text),
    isQuotedFrom(text, text),
    mentions(text, 'deploy'),
  ],
  links: () => (text) => [linksIn(text), leadsElsewhere(text, []), readPlaces(text)],
  'a link that is read': () => (text) => [hasLink(text, new URL('https://a.com')), pageOf(text, 1)],
  times: () => (text) => [findWhen(text), languageOfText(text)],
  markup: () => (text) => [
    splitForGroup(text),
    asPlainText(text),
    textOrMarkdown(text),
    toMrkdwn(text),
    fromMrkdwn(text, 'B1'),
    toHtml(text),
    toBotMarkdown(text),
    split(text, (piece) => piece.length <= 3000),
  ],
  feeds: () => (text) => [
    withStrayBracketsEscaped(text),
    excerptOf(text),
    withoutStyles(text),
    asTitle(text),
    asOpening(text),
  ],
};
