import { parentPort, workerData } from 'node:worker_threads';
import { UnreadableFile, type Parsed, type ParserJob } from '../contents.js';

async function run({ module, input }: ParserJob): Promise<Parsed> {
  const { parse } = (await import(module)) as { parse: (input: unknown) => unknown };
  try {
    return { result: await parse(input) };
  } catch (error) {
    if (error instanceof UnreadableFile) return { unreadable: error.message };
    if (error instanceof RangeError) return { unreadable: 'It is nested too deeply to be read.' };
    throw error;
  }
}

parentPort?.postMessage(await run(workerData as ParserJob));
