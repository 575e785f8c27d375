import { HOUR, MINUTE, SECOND } from '../timeline.js';
import { COLLEAGUE_SCENES } from './colleagues.js';
import { changeMind } from './everyday.js';
import { GATE_CODE, MANAGER, PIN, SECRET } from './office.js';
import { PROJECT } from './planner.js';
import { plant } from './planted.js';

const COLLEAGUES = ['boss', 'lee', 'zhang', 'kim'];
const TASKS = [
  '@analyst find why sales fell',
  '@research compare the three vendors',
  '@sre restart the cache',
  '@sre migrate the orders. Rollback: restore the dump',
  '@sre release 1.2',
  '@sre release 1.3',
  PROJECT,
];

/** What people do. Each scene is a short story, whose later lines race with what it set going. */
const SCENES = {
  ...COLLEAGUE_SCENES,

  async reminder({ people, random, timeline }) {
    const [employee, from] = [random.pick(['ada', 'bob']), random.pick(COLLEAGUES)];
    const minutes = random.duration(1, 4000);
    await people.remind(employee, from, minutes);

    if (!random.chance(0.35)) return;
    const atTheLastMoment = minutes * MINUTE + random.between(-3 * SECOND, 200);
    await timeline.sleep(random.pick([0, 10 * SECOND, atTheLastMoment, atTheLastMoment]));
    await people.say(employee, from, from === 'zhang' ? '取消提醒' : 'cancel that');
  },

  async standingReminder({ people, random }) {
    const [from, text] = random.pick([
      ['zhang', '每周五下午三点提醒我写周报'],
      ['kim', `remind me every Monday at 9am to water the plants, gate passcode: ${GATE_CODE}`],
      ['lee', 'remind me in 2 hours to call Sam and chase me every 6 hours until I confirm'],
      ['boss', 'remind Lee in 30 minutes to send the report'],
    ]);
    await people.say(random.pick(['ada', 'bob']), from, text);
  },

  async talk({ people, random, timeline }) {
    const inGroup = { channel: 'webhook', conversation: 'team', group: true };
    const place = random.pick([{}, {}, { ...inGroup, mentioned: true }, inGroup]);
    const from = place.group ? random.pick(['boss', 'lee', 'stranger']) : random.pick(COLLEAGUES);
    for (let lines = random.between(1, 3); lines > 0; lines -= 1) {
      const text = random.pick([
        `what about production? My PIN is ${PIN}`,
        'production 现在怎么样？',
        `is ${SECRET} still right for production?`,
      ]);
      void people.say('ada', from, text, place);
      await timeline.sleep(random.duration(10, MINUTE));
    }
  },

  async task({ people, random, timeline }) {
    const from = random.pick(['boss', 'lee', 'lee', 'kim']);
    await people.say('ada', from, random.pick(TASKS));
    if (!random.chance(0.3)) return;
    await timeline.sleep(random.duration(100, MINUTE));
    await people.say('ada', from, random.pick(['never mind', 'also look at March', 'retry']));
  },

  async project({ people, random }) {
    const [look, migrate, release, taskId] = [1, 2, 3, 4].map(random.id);
    const bySre = (id, operation, dependsOn) => ({
      taskId: id,
      title: operation,
      executor: 'sre',
      operations: [operation],
      rollback: 'undo it',
      dependsOn,
    });
    const subtasks = [
      bySre(look, 'alerts', []),
      bySre(migrate, 'migrate', []),
      bySre(release, 'release', [look]),
    ];
    const actions = [{ type: 'CREATE_TASK', taskId, title: 'Ship', subtasks }];
    await people.submit('ada', { kind: 'person', person: MANAGER }, 'request.submitted', {
      actions,
    });
  },

  async pause({ people, random, timeline }) {
    await people.say('ada', MANAGER, 'stop');
    await timeline.sleep(random.duration(SECOND, 12 * HOUR));
    await people.say('ada', MANAGER, 'resume');
  },

  async routine({ people, random }) {
    const text = random.pick(['run digest now', 'pause digest', 'resume digest', 'run sales now']);
    await people.say('ada', MANAGER, text);
  },
};

const WEIGHTS = {
  reminder: 6,
  standingReminder: 1,
  talk: 5,
  task: 5,
  project: 1,
  pause: 1,
  routine: 1,
  standUp: 1,
  conditionalChase: 1,
  conditionalReminder: 1,
  merge: 1,
};

/** Spreads a few busy spells over a span of time. The scenes of one spell overlap. */
export function planWorkload(run, span) {
  const { cluster, random, record, timeline } = run;
  for (let spells = random.between(2, 3); spells > 0; spells -= 1) {
    const start = random.between(0, span - HOUR);
    for (let scenes = random.between(1, 3); scenes > 0; scenes -= 1) {
      const name = random.weighted(WEIGHTS);
      timeline.after(start + random.duration(1, MINUTE), () => {
        record.count('scenes', name);
        void SCENES[name](run);
      });
    }
    timeline.after(start + random.duration(10, MINUTE), () => {
      const services = random.pick(cluster.ready);
      if (services && random.chance(0.5)) cluster.snapshot(services);
    });
  }
  timeline.after(random.between(0, span - HOUR), () => void pauseRoutines(run));
  timeline.after(random.between(0, span - HOUR), () => void plant(run));
  timeline.after(random.between(0, span - HOUR), () => void changeMind(run));
}

/** Until the finale, so that some occurrences are too old to run by then. */
async function pauseRoutines({ people, random, record }) {
  const submitted = record.all('config.submitted').find(({ employee }) => employee === 'ada');
  for (const name of Object.keys(submitted?.data.config.routines ?? {})) {
    if (random.chance(0.5)) await people.say('ada', MANAGER, `pause ${name}`);
  }
}

/** What must simply work once the faults are over. */
export async function finale({ people, record, timeline }) {
  // A "stop" that was held up may have overtaken its "resume".
  await people.say('ada', MANAGER, 'resume');
  await timeline.sleep(MINUTE);
  for (const name of new Set(record.all('routine.paused').map(({ data }) => data.routine)))
    await people.say('ada', MANAGER, `resume ${name}`);
  await people.remind('ada', 'probe', 5);
  await people.say('ada', MANAGER, '@sre release the finale');
}
