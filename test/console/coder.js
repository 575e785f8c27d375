// A made-up coding agent, which changes a file, asks a question, and ends once it is answered.
import { writeFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const LONGER_THAN_A_HEARTBEAT_MS = 2500;
const PATCH = `diff --git a/src/prices.js b/src/prices.js
--- a/src/prices.js
+++ b/src/prices.js
@@ -1,2 +1,2 @@
 export const currency = 'CNY';
-export const oolong = 30;
+export const oolong = 32;
`;

const { input_context: context } = await json(process.stdin);
const isAnswered = context.notes.length > 0;
if (!isAnswered) {
  console.error(JSON.stringify({ text: 'Running the tests', usage: { tokens: 900, money: 0.09 } }));
  await sleep(LONGER_THAN_A_HEARTBEAT_MS);
}
writeFileSync('prices.patch', PATCH);
console.log(
  JSON.stringify({
    status: isAnswered ? 'completed' : 'blocked',
    summary: isAnswered ? 'The price of `oolong` is raised.' : 'Shall the old price be kept?',
    artifacts: [{ path: 'prices.patch' }],
    usage: { tokens: 1000, money: 0.1 },
  }),
);
