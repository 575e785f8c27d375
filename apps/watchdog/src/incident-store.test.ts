import { expect, it } from 'vitest';
import { IncidentStore } from './incident-store.js';

it("has a backlog while the log is away, but not for a halted employee's entries", async () => {
  const log = { employee: (id) => ({ id, halted: id === 'bo' ? 'unreadable' : undefined }) };
  const store = new IncidentStore(log);
  await store.add({ type: 'incident.closed', employee: 'bo' });
  expect(store.backlog).toBe(0);
  await store.add({ type: 'incident.closed', employee: 'ada' });
  expect(store.backlog).toBe(1);
});
