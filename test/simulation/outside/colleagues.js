import { HOUR, MINUTE, SECOND } from '../timeline.js';
import { MANAGER } from './office.js';

/** Said in a direct chat while a question is open, and never sent as its answer. */
export const ASIDE = 'I would rather be sailing';

const IN_TEAM = { channel: 'webhook', conversation: 'team', group: true };

/** Promises that wait on other people. Their answers race with the deadline. */
export const COLLEAGUE_SCENES = {
  async standUp({ people, random, timeline }) {
    const minutes = random.duration(2, 600);
    const request = `collect Lee's and Kim's stand-up in ${minutes} minutes and post a digest here`;
    await people.say('ada', MANAGER, request, { ...IN_TEAM, mentioned: true });
    const atTheLastMoment = minutes * MINUTE + random.between(-3 * SECOND, 200);
    const delay = random.pick([MINUTE, MINUTE, atTheLastMoment]);
    for (const from of ['lee', 'kim']) {
      const text = random.pick([
        `answer: ${from} did this\nand that`,
        `answer: ${from} is off`,
        ASIDE,
      ]);
      timeline.after(delay, () => void people.say('ada', from, text));
    }
    if (!random.chance(0.2)) return;
    await timeline.sleep(delay);
    await people.say('ada', MANAGER, 'cancel the stand-up', { ...IN_TEAM, mentioned: true });
  },

  async conditionalChase({ people, random, timeline }) {
    const minutes = random.duration(2, 600);
    const request = `if Lee has not answered about the invoice in ${minutes} minutes, chase him`;
    await people.say('ada', MANAGER, request, { ...IN_TEAM, mentioned: true });
    await timeline.sleep(
      random.pick([MINUTE, minutes * MINUTE + random.between(-3 * SECOND, 200)]),
    );
    const [text, place] = random.pick([
      ['tell boss that the invoice is paid'],
      ['good morning', IN_TEAM],
      ['thanks'],
    ]);
    await people.say('ada', 'lee', text, place);
  },

  async conditionalReminder({ people, random }) {
    const minutes = random.duration(1, 600);
    await people.say('ada', 'kim', `remind me in ${minutes} minutes if the build is still red`);
  },

  async merge({ people, random, timeline }) {
    const link = `https://github.com/acme/shop/pull/${random.between(1, 99999)}`;
    await people.say('ada', MANAGER, `tell me when ${link} is merged`);
    if (!random.chance(0.2)) return;
    await timeline.sleep(random.duration(SECOND, HOUR));
    await people.say('ada', MANAGER, `stop watching ${link}`);
  },
};
