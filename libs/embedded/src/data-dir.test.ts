import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lockDataDir, rememberedSecret } from './data-dir.js';
import { inAnotherProcess, scratch } from './scratch.fixture.js';

describe('lockDataDir', () => {
  it('names a live holder, and goes to exactly one contender once that is killed', async () => {
    const dataDir = scratch();
    const holder = await inAnotherProcess(`embedded.lockDataDir(${JSON.stringify(dataDir)})`);
    await expect(lockDataDir(dataDir)).rejects.toThrow(`as process ${holder.child.pid}.`);

    await holder.kill();
    const attempts = await Promise.allSettled(
      Array.from({ length: 8 }, () => lockDataDir(dataDir)),
    );
    expect(attempts.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  });

  it('can be taken again after a release', async () => {
    const dataDir = join(scratch(), 'new/folder');
    await (await lockDataDir(dataDir)).release();
    await expect(lockDataDir(dataDir)).resolves.toHaveProperty('release');
  });

  it("is not held by a process that was given the dead holder's pid", async () => {
    const dataDir = scratch();
    mkdirSync(join(dataDir, 'lock'));
    writeFileSync(join(dataDir, 'lock', `${process.pid}@an-earlier-start`), '');
    await expect(lockDataDir(dataDir)).resolves.toHaveProperty('release');
  });
});

describe('rememberedSecret', () => {
  it('gives racing callers one secret for each name, which only the owner can read', async () => {
    const dataDir = scratch();
    const names = ['token', 'token', 'token', 'other'];
    const secrets = await Promise.all(names.map((name) => rememberedSecret(dataDir, name)));
    expect(new Set(secrets).size).toBe(2);
    expect(await rememberedSecret(dataDir, 'token')).toBe(secrets[0]);
    expect(statSync(join(dataDir, 'secrets/token')).mode & 0o777).toBe(0o600);
  });

  it('never gives an empty secret', async () => {
    const dataDir = scratch();
    await rememberedSecret(dataDir, 'token');
    writeFileSync(join(dataDir, 'secrets/token'), '\n');
    await expect(rememberedSecret(dataDir, 'token')).rejects.toThrow('is empty');
  });
});
