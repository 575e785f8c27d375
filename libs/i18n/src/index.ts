export type { Messages, Translation } from './catalogue.js';
export { defineMessages } from './define-messages.js';
export { join, withoutFullStop } from './join.js';
export { LANGUAGES, type Language } from './languages.js';
