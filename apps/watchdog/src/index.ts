export { readWatchdogSettings } from './settings.js';
export { Watchdog } from './watchdog.js';
