import type { RoutineSpec } from '@onduty/kernel';

const PULL_REQUEST =
  /^(?:https?:\/\/(?:www\.)?github\.com\/([\w-]+\/[\w.-]+)\/pull\/|([\w-]+\/[\w.-]+)#)([1-9]\d{0,8})(?:[/?#]|$)/i;

export interface Pull {
  repo: string;
  number: number;
}

/** What a link, or `owner/name#12`, points at, if that is a pull request on GitHub. */
export function pullAt(link: string): Pull | undefined {
  const [, linked, named, number] = PULL_REQUEST.exec(link) ?? [];
  const repo = linked ?? named;
  return repo === undefined ? undefined : { repo, number: Number(number) };
}

export function linkOf({ repo, number }: Pull): string {
  return `https://github.com/${repo}/pull/${number}`;
}

export function pullAwaitedBy(spec: RoutineSpec): Pull | undefined {
  if (spec.kind !== 'watch' || spec.source.kind !== 'github' || !spec.pull) return undefined;
  return { repo: spec.source.repo, number: spec.pull };
}
