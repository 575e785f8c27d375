/** Once a language is listed here, the build fails until every catalogue has it. */
export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];
