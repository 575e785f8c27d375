import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { folderWith, MINIMAL, write } from './folders.fixture.js';
import { watchEmployees } from './watch.js';

function watching(root) {
  const onChange = vi.fn();
  const watcher = watchEmployees(root, onChange);
  onTestFinished(() => watcher.close());
  const reportsOf = async (change) => {
    onChange.mockClear();
    change();
    await vi.waitUntil(() => onChange.mock.calls.length > 0, 4000);
    return onChange.mock.calls.length;
  };
  return { watcher, onChange, reportsOf };
}

function useVirtualClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
}

it('reports a burst of edits once, and every save by rename', async () => {
  const root = folderWith({ 'ada/employee.yaml': MINIMAL });
  const { reportsOf } = watching(root);
  const saveByRename = () => {
    write(root, { 'ada/.draft': MINIMAL });
    renameSync(join(root, 'ada/.draft'), join(root, 'ada/employee.yaml'));
  };
  expect(await reportsOf(() => write(root, { 'ada/AGENTS.md': '', 'ada/SOUL.md': '' }))).toBe(1);
  expect(await reportsOf(saveByRename)).toBe(1);
  expect(await reportsOf(saveByRename)).toBe(1);
});

it('follows new folders, and a root that is replaced', async () => {
  const root = folderWith({});
  const { reportsOf } = watching(root);
  const edit = () => write(root, { 'bob/employee.yaml': MINIMAL });
  const replaceRoot = () => {
    renameSync(root, `${root}.old`);
    mkdirSync(join(root, 'bob'), { recursive: true });
  };
  for (const change of [() => mkdirSync(join(root, 'bob')), edit, replaceRoot, edit]) {
    expect(await reportsOf(change)).toBe(1);
  }
});

it('follows skills as they come, and the files that they refer to', async () => {
  const root = folderWith({ 'ada/employee.yaml': MINIMAL });
  const { reportsOf } = watching(root);
  for (const path of ['a/SKILL.md', 'b/references/b.txt', 'b/references/b.txt']) {
    expect(await reportsOf(() => write(root, { [`ada/skills/${path}`]: '' }))).toBe(1);
  }
});

it('does nothing while its folders are idle', () => {
  useVirtualClock();
  watching(folderWith({ 'ada/employee.yaml': MINIMAL }));
  expect(vi.getTimerCount()).toBe(0);
});

it('polls what it cannot watch, until it is closed', async () => {
  useVirtualClock();
  const { watcher, onChange } = watching(join(folderWith({}), 'not/yet'));
  vi.advanceTimersByTime(10_000);
  expect(onChange).toHaveBeenCalledTimes(2);
  await watcher.close();
  expect(vi.getTimerCount()).toBe(0);
});
