// What processes have used, as Linux counts it.
import { readFileSync } from 'node:fs';

/** `USER_HZ` is 100 wherever Node runs. */
const TICK_MS = 10;

function read(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch (error) {
    // It has ended since it was listed, and its parent has its CPU time.
    if (['ENOENT', 'ESRCH'].includes(error.code)) return '';
    throw error;
  }
}

/** User and system time: of all its threads, and of its children that have ended. */
function timesOf(pid) {
  const afterName = read(pid, 'stat').split(') ').at(-1).split(' ');
  const msIn = (fields) => TICK_MS * sum(fields.map(Number));
  return { own: msIn(afterName.slice(11, 13)), children: msIn(afterName.slice(13, 15)) };
}

function cpuMsOf(pid) {
  const { own, children } = timesOf(pid);
  return own + children;
}

/** The CPU time of the processes that end while `work` runs, with all that they started. */
export async function cpuMsOfCommands(work) {
  const before = timesOf('self').children;
  await work();
  return timesOf('self').children - before;
}

/** The proportional set size, which counts a shared page once. */
function megabytesOf(pid) {
  return Number(/^Pss:\s+(\d+)/m.exec(read(pid, 'smaps_rollup'))?.[1] ?? 0) / 1024;
}

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function measure(child, usedBy) {
  const used = child.family().map(({ pid }) => usedBy(pid));
  return { service: used[0], all: sum(used) };
}

export const cpuMs = (child) => measure(child, cpuMsOf);
export const megabytes = (child) => measure(child, megabytesOf);

/** Returns a function that gives the CPU time used since this call. */
export function startCpuMeter(child) {
  const before = cpuMs(child);
  return () => {
    const { service, all } = cpuMs(child);
    return { service: service - before.service, all: all - before.all };
  };
}
