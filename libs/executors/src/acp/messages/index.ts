import { defineMessages } from '@onduty/i18n';
import { en } from './en.js';
import { zh } from './zh.js';

export const messages = defineMessages({ en, zh });
