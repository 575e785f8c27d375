import type { Log } from '@onduty/log';
import type { Logger } from 'pino';

export interface RebuildOptions {
  databaseUrl: string;
  log: Log;
  logger: Logger;
  onProgress: (progress: { done: number; total: number }) => void;
}

export const rebuildProjections: (options: RebuildOptions) => Promise<{ events: number }> = () =>
  Promise.reject(new Error('Rebuilding is not implemented yet'));
