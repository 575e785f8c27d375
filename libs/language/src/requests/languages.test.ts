import { expect, it } from 'vitest';
import { languageOfText } from './languages.js';

it.each([
  ['盯一下 https://github.com/acme/shop 的新issue', 'zh'],
  ['每天8点汇总 https://example.com/blog.xml', 'zh'],
  ['把 release notes review 一下', 'zh'],
  ['@ops 重启缓存', 'zh'],
  ['重启 nginx', 'zh'],
  ['call 张三', undefined],
  ['what does 下班 mean?', 'en'],
  ['send it to 欧阳娜娜', 'en'],
  ['https://example.com/a/long/path', undefined],
  ['李', undefined],
])('the language of "%s" is %s', (text, language) => {
  expect(languageOfText(text)).toBe(language);
});
