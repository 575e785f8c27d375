import { hostsOf, isAllowed, referencesIn, sourceFor } from '@onduty/kernel';
import { expect, it } from 'vitest';

const ALLOW = ['Example.com', '*.corp.test', '10.0.0.5', '::1', '例子.test'];

it.each([
  'https://EXAMPLE.com.:8443/a',
  'example.com',
  'http://a.b.corp.test',
  'http://10.0.0.5',
  'http://167772165',
  'http://[0::1]/',
  'https://例子.test',
])('allows %s', (url) => expect(isAllowed(url, ALLOW)).toBe(true));

it.each([
  'https://www.example.com',
  'https://example.com.other.test',
  'https://example.com@other.test',
  'https://other.test/example.com',
  'https://corp.test',
  'https://xcorp.test',
  'http://10.0.0.50',
  'ftp://example.com',
  '${URL}',
  '',
])('does not allow %s', (url) => expect(isAllowed(url, ALLOW)).toBe(false));

it.each([
  [
    'https://github.com/acme/shop.git',
    { kind: 'github', repo: 'acme/shop', include: ['issues', 'pulls'] },
  ],
  [
    'https://www.github.com/acme/next.js/actions?x=1',
    { kind: 'github', repo: 'acme/next.js', include: ['runs'] },
  ],
  ['https://github.com/acme/shop/releases.atom', { kind: 'feed' }],
  ['https://example.com/feed/', { kind: 'feed' }],
  ['www.example.com/news', { kind: 'page', url: 'https://www.example.com/news' }],
  ['https://example.com/?q=${KEY}', { url: 'https://example.com/?q=$%7BKEY}' }],
])('knows what %s is', (link, source) => expect(sourceFor(link)).toMatchObject(source));

it('lists the hosts and the references of a source', () => {
  const json = { kind: 'json', url: 'https://example.com/a', headers: { key: '${KEY}' } } as const;
  expect(hostsOf(json)).toEqual(['example.com']);
  expect(hostsOf(sourceFor('https://github.com/acme/shop'))).toEqual(['github.com']);
  expect(referencesIn(json)).toEqual([json.url, '${KEY}']);
});
