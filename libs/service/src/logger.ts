import type { LoggerService } from '@nestjs/common';
import type { Settings } from '@onduty/config';
import { pino, type Logger } from 'pino';

/** JSON lines, to standard output unless a file is named. */
export function createLogger(name: string, settings: Settings, file?: string): Logger {
  return pino(
    {
      name,
      level: settings.ONDUTY_LOG_LEVEL,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    pino.destination({ dest: file ?? 1, sync: true }),
  );
}

/** Nest announces every module and route, which is only of use when debugging. */
export function nestLogger(logger: Logger): LoggerService {
  return {
    log: (message: unknown) => logger.debug(message),
    warn: (message: unknown) => logger.warn(message),
    error: (message: unknown) => logger.error(message),
  };
}
