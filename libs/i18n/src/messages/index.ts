import type { Translation } from '../catalogue.js';
import type { Language } from '../languages.js';
import { en } from './en.js';
import { zh } from './zh.js';

export const PUNCTUATION: Record<Language, Translation<typeof en>> = { en, zh };
