import type { DayPart } from '../when.js';
import { either, sequence, table, words } from './rules.js';

export const englishDayPart = table<DayPart>({
  'early morning|early in the morning': 'earlyMorning',
  'morning|late morning|mid morning|mid-morning': 'morning',
  'afternoon|early afternoon|late afternoon|mid afternoon|mid-afternoon': 'afternoon',
  'evening|early evening|eve': 'evening',
  'night|nite|late evening': 'night',
  'late night|late at night': 'lateNight',
});
export const chineseDayPart = table<DayPart>({
  凌晨: 'smallHours',
  '清晨|清早|一早|一大早|大清早|黎明': 'earlyMorning',
  '早上|早晨|早间': 'morning',
  '上午|午前': 'forenoon',
  '中午|正午|午间|晌午': 'noon',
  '下午|午后': 'afternoon',
  '傍晚|黄昏': 'evening',
  '晚上|晚间|夜里|夜间|夜晚': 'night',
  '深夜|半夜|午夜': 'lateNight',
});
export const shortDayPart = table<DayPart>({ '早|晨': 'morning', '晚|夜': 'night' });

/** "In the morning", "at night". */
export const dayPartPhrase = either<DayPart>(
  sequence([words('in the|in|during the|at'), englishDayPart], ([, part]) => part),
  table({ 'at lunch|at lunchtime|lunchtime|lunch time': 'noon', 'first thing': 'morning' }),
);
