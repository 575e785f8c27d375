export * from './actions.js';
export * from './catalogue.js';
export * from './commit.js';
export * from './dialogue.js';
export * from './employee-config.js';
export * from './event.js';
export * from './fields.js';
export * from './rehearsal.js';
