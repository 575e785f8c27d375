export { ConfigError } from './config-error.js';
export { type Loaded, loadEmployee, loadEmployees } from './load.js';
export { expandReferences } from './references.js';
export * from './settings.js';
export { watchEmployees } from './watch.js';
