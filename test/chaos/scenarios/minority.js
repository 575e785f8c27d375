import { setTimeout as sleep } from 'node:timers/promises';
import { arrivals } from '../checks.js';
import { say, seconds } from '../report.js';

/** Less than NATS takes to give up on a route, so that the services must find their own way. */
const CUT_MS = 60_000;

/** Each node of NATS in turn loses the other two, and keeps its clients. Work must go on. */
export function minority({ installation, load }) {
  const { nats, network, sink } = installation;
  const names = nats.nodes.map(({ name }) => name);

  /** The longest wait for a reply to what was sent in the first half of a cut. */
  function longestWait(cutAt) {
    const replies = arrivals(sink, 'reply');
    const waits = load.reminders.asked
      .filter(({ sentAt }) => sentAt > cutAt && sentAt < cutAt + CUT_MS / 2)
      .map(({ conversation, sentAt }) => (replies.get(conversation)?.[0].at ?? Infinity) - sentAt);
    return Math.max(...waits);
  }

  return load.during(async () => {
    const stuck = [];
    const remarks = [];
    for (const node of nats.nodes) {
      const heal = await network.drop(node.name, { from: names, to: names });
      const cutAt = Date.now();
      say(`cut ${node.name} off from the others`);
      await sleep(CUT_MS);
      const waitMs = longestWait(cutAt);
      if (waitMs === Infinity) stuck.push(node.name);
      else remarks.push(`Without ${node.name}, the slowest reply took ${seconds(waitMs)}`);
      await heal();
      await nats.untilHealthy(node);
    }
    return { remarks, findings: { 'replies go on without any one node of NATS': stuck } };
  });
}
