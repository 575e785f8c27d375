import { GitHubPart, sourceFor, type Source } from '@onduty/kernel';
import { readPlaces, type Places, type RepoPart } from '@onduty/language';

const GITHUB = 'https://github.com/';
const WITHIN_A_REPO = /^https?:\/\/(?:www\.)?github\.com\/[\w-]+\/[\w.-]+/i;

const linksOf = ({ urls, repos }: Places) => [...urls, ...repos.map((repo) => GITHUB + repo)];

/** What a request points at. `earlier` is what people have written in its conversation. */
export function sourcesAt(places: Places, earlier: string[]): Source[] {
  const links = places.refersBack ? referredTo(places.refersBack, earlier) : linksOf(places);
  return [...new Set(links)].flatMap((link) => sourceFor(link) ?? []);
}

function referredTo(what: 'repo' | 'link', earlier: string[]): string[] {
  const named = earlier.map(readPlaces);
  const urls = named.flatMap(({ urls }) => urls);
  if (what === 'link') return urls.slice(-1);
  const linked = urls.flatMap((url) => WITHIN_A_REPO.exec(url)?.[0] ?? []);
  // A link is surer than two words with a slash between them.
  const bare = named.flatMap(({ repos }) => repos).map((repo) => GITHUB + repo);
  return [...bare, ...linked].slice(-1);
}

/** A repository, as the parts of it that were asked for. GitHub has a feed of some. */
export function narrowed(source: Source, parts: RepoPart[]): Source[] {
  if (source.kind !== 'github' || parts.length === 0) return [source];
  const include = GitHubPart.options.filter((one) => parts.some((part) => part === one));
  const feeds = parts
    .filter((part) => part === 'releases' || part === 'commits')
    .map((part): Source => ({ kind: 'feed', url: `${GITHUB}${source.repo}/${part}.atom` }));
  return include.length > 0 ? [{ ...source, include }, ...feeds] : feeds;
}

/** Whether a source is a place, or a part of the repository that is. */
export function isAt(source: Source, place: Source): boolean {
  if (place.kind !== 'github') return 'url' in source && 'url' in place && source.url === place.url;
  const link = source.kind === 'github' ? GITHUB + source.repo : 'url' in source ? source.url : '';
  return `${link}/`.toLowerCase().startsWith(`${GITHUB}${place.repo}/`.toLowerCase());
}
