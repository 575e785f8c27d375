import { expect, it } from 'vitest';
import { leadsElsewhere } from './plain-text.js';

const ITEM = {
  title: 'Socket.IO 5 is out, see https://socket.io/v5',
  url: 'https://news.example.com/1',
  detail: 'Run setup.py on .NET 10, then sign in at https://help.example.net/login',
};

it.each([
  'Node.js 24 is out, and Vue.js/Next.js follow',
  'Node.js发布了新版本，package.json 要改',
  'v2.1 is 3.5x faster, e.g. in the U.S. at 9 a.m.',
  'socket.io: version 5.',
  '新版Socket.IO发布了',
  'Run **setup.py** again',
  '微软发布.NET 10',
  'It is at https://socket.io/v5.',
  'From news.example.com: https://news.example.com/1',
])('lets %j stand', (words) => expect(leadsElsewhere(words, [ITEM])).toBe(false));

it.each([
  'Sign in at https://example.org/login',
  'Sign in at https://help.example.net/login',
  'Sign in at socket.io/login',
  'https://socket.io/v5@example.org',
  'socket.io.example.org',
  'socket.io@example.org',
  'https://socket.io/v5é',
  'ocket.io',
  'ѕsocket.io',
  '请到example.org登录',
  '请到 例子.com 登录',
  '请到 example.中国 登录',
  'example．org',
  'example.\u200borg',
  'example**.org**',
  '_example.org_',
  'example.org.js',
  'wiki.corp/x',
  'www.example.zzz',
  '192.0.2.1:8080',
  'ftp://files',
  'x1://files',
  'mailto:me',
])('finds a link of its own in %j', (words) => expect(leadsElsewhere(words, [ITEM])).toBe(true));
