import { parentPort, workerData } from 'node:worker_threads';
import { UnreadableFile, type Parsed } from '../contents.js';
import { parse } from './parse.js';

const parsed = await parse(workerData as Uint8Array).catch((error: unknown): Parsed => {
  if (error instanceof UnreadableFile) return { kind: 'unreadable', why: error.message };
  throw error;
});
parentPort?.postMessage(parsed);
