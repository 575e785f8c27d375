import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Writes the folder of an employee who answers through the sink. */
export async function writeEmployeeFolder(dir, sink, overrides) {
  const config = {
    name: 'Ada',
    timezone: 'Asia/Shanghai',
    // On the real clock, a December before a year with no data would bring the manager a notice.
    calendar: { country: 'none' },
    manager: 'boss',
    people: { boss: { channels: { webhook: 'boss' } } },
    channels: { webhook: { url: sink.url, secret: '${WEBHOOK_SECRET}' } },
    inbox: { settle: '0s' },
    ...overrides,
  };
  await mkdir(dir, { recursive: true });
  await writeFile(join(dir, 'AGENTS.md'), 'Keep your promises.\n');
  await writeFile(join(dir, 'employee.yaml'), JSON.stringify(config, null, 2));
}
