import { HOUR, SECOND } from '../timeline.js';

/** No other scene's people, whose "that" and "undo" would otherwise fall on these reminders. */
const FROM = 'traveller';
const CHANGES = [
  'skip the next one',
  'move it to 8 just this once',
  'rename the piano reminder to tune the piano',
  'cancel the piano reminder',
  'I am in New York this week',
  'done',
];

/** Somebody changes a repeat and thinks again, and has a group reminded. */
export async function changeMind({ people, random, timeline }) {
  await people.say('bob', FROM, 'remind me every Wednesday at 9am to play the piano');
  for (let changes = random.between(2, 4); changes > 0; changes -= 1) {
    await timeline.sleep(random.duration(10 * SECOND, HOUR));
    await people.say('bob', FROM, random.pick(CHANGES));
    if (!random.chance(0.5)) continue;
    await timeline.sleep(random.duration(1, HOUR));
    await people.say('bob', FROM, 'undo');
  }
  const inGroup = { conversation: 'choir', group: true, mentioned: true };
  await people.say('bob', FROM, 'remind everyone in 30 minutes to warm up', inGroup);
}
