export { rebuildProjections } from './rebuild.js';
