export { readWatchdogSettings } from './settings.js';
export { WatchList } from './watch-list.js';
export { Watchdog } from './watchdog.js';
