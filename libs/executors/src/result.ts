import type { Spend } from '@onduty/kernel';
import { Delivered } from '@onduty/tasks';
import { clip } from '@onduty/text';
import { jsonBytes } from './text.js';

/** What an executor came to, before it is masked and cut to size. */
export type Result = Pick<Delivered, 'status' | 'summary'> & Partial<Omit<Delivered, 'spent'>>;

type Artifacts = Delivered['artifacts'];

/** A result travels in one message. */
const MAX_BYTES = 780_000;
const MAX_SUMMARY = 8000;
const MAX_LINE = 2000;
const MAX_NAME = 200;
const MAX_FINDING_NAME = 100;
const MAX_ITEMS = 20;

export function failed(summary: string): Result {
  return { status: 'failed', summary };
}

/** Masks before it cuts, as half of a secret would no longer be found. */
export function deliver(result: Result, spent: Spend, mask: (text: string) => string): Delivered {
  const { findings = [], nextAction, check } = result;
  const fit = (text: string, length: number) => clip(mask(text), length);

  const summary = mask(result.summary);
  const whole = summary.length > MAX_SUMMARY ? [{ name: 'summary', text: summary }] : [];
  const kept = fewEnough(result.artifacts ?? [], MAX_ITEMS - whole.length);
  const crowdedOut = result.artifacts?.filter((one) => one.file && !kept.includes(one)) ?? [];
  const risks = [
    ...(result.risks ?? []),
    ...crowdedOut.map(({ name }) => `${name} was not kept: there are too many files.`),
  ];
  const own = kept.map(({ name, text }) => ({
    name: fit(name, MAX_NAME),
    text: mask(text),
  }));
  const allRisks = [...risks.slice(0, MAX_ITEMS - 1), risks.slice(MAX_ITEMS - 1).join('\n')];

  const rest = {
    ...result,
    summary: clip(summary, MAX_SUMMARY),
    artifacts: [],
    risks: allRisks.filter((risk) => risk.trim() !== '').map((risk) => fit(risk, MAX_LINE)),
    findings: findings.slice(0, MAX_ITEMS).map(({ name, value }) => ({
      name: fit(name, MAX_FINDING_NAME),
      value: fit(value, MAX_NAME),
    })),
    nextAction: nextAction ? fit(nextAction, MAX_LINE) : undefined,
    check: check && { ...check, note: fit(check.note, MAX_LINE) },
    spent,
  };
  const room = MAX_BYTES - jsonBytes(rest);
  if (room < 0) return deliver(failed('The work has grown too large to be kept.'), spent, mask);
  // Files have a limit of their own, and are never cut.
  const artifacts = smallEnough([...whole, ...own], room).map((artifact, index) => {
    const file = kept[index - whole.length]?.file;
    return file ? { ...artifact, file } : artifact;
  });
  return Delivered.parse({ ...rest, artifacts });
}

/** The last one holds all those for which there is no place. */
function fewEnough(artifacts: Artifacts, places: number): Artifacts {
  if (artifacts.length <= places) return artifacts;
  const others = artifacts.slice(places - 1);
  const text = others.map(({ name, text }) => `${name}\n${text}`).join('\n\n');
  return [...artifacts.slice(0, places - 1), { name: `${others.length} more`, text }];
}

/** Shortens the longest first, so that small ones stay whole. */
function smallEnough(artifacts: Artifacts, bytes: number): Artifacts {
  let fitted = artifacts;
  for (let length = bytes; length > 0 && jsonBytes(fitted) > bytes;) {
    length = Math.floor(length * 0.8);
    fitted = artifacts.map(({ name, text }) => ({ name, text: clip(text, length) }));
  }
  return fitted;
}
