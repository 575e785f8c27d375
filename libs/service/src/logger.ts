import type { LoggerService } from '@nestjs/common';
import type { Settings } from '@onduty/config';
import { pino, type Logger } from 'pino';

const MAX_UNWRITTEN_BYTES = 1_000_000;

/** JSON lines, to standard output unless a file is named. */
export function createLogger(name: string, settings: Settings, file?: string): Logger {
  const destination = pino.destination({
    dest: file ?? 1,
    sync: true,
    maxLength: MAX_UNWRITTEN_BYTES,
  });
  // A full disk may cost log lines, but not the process that is to report it.
  destination.on('error', () => undefined);
  return pino(
    {
      name,
      level: settings.ONDUTY_LOG_LEVEL,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    { write: gathering((text) => destination.write(text)) },
  );
}

/** A commit logs a line for each of its jobs, and one system call is enough for them all. */
function gathering(write: (text: string) => void): (line: string) => void {
  let lines = '';
  const flush = () => {
    if (lines !== '') write(lines);
    lines = '';
  };
  process.on('exit', flush);
  return (line) => {
    if (lines === '') queueMicrotask(flush);
    lines += line;
  };
}

/** Nest announces every module and route, which is only of use when debugging. */
export function nestLogger(logger: Logger): LoggerService {
  return {
    log: (message: unknown) => logger.debug(message),
    warn: (message: unknown) => logger.warn(message),
    error: (message: unknown) => logger.error(message),
  };
}
