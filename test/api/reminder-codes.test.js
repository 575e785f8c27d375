import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { itemsOf, messageFrom, startInstance } from './instance.js';

let instance;
beforeAll(async () => {
  instance = await startInstance();
}, 120_000);
afterAll(() => instance?.stop());

it("rehearses and stores a reminder's code whole, and no other", async () => {
  const { admin } = await instance.hire();
  const words = 'collect the parcel, locker passcode: 884213';
  const request = messageFrom('sam', `remind me in 2 hours to ${words}`);

  const rehearsal = await admin.post('/rehearse').send(request).expect(200);
  expect(rehearsal.body.actions).toMatchObject([{ description: words }]);

  await admin.post('/messages').send(messageFrom('kim', 'my bank PIN is 550912')).expect(202);
  await admin.post('/messages').send(request).expect(202);
  await vi.waitFor(
    async () =>
      expect(await itemsOf(admin, '/commitments')).toMatchObject([{ description: words }]),
    20_000,
  );
  const events = JSON.stringify(await itemsOf(admin, '/events'));
  expect(events).toContain('my bank PIN is [secret]');
  expect(events).not.toContain('PIN is 550912');
});
