import { z } from 'zod';
import type { Result } from './result.js';

function orNone<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value) => [value ?? []].flat(), z.array(item));
}

export const Usage = z.object({
  tokens: z.int().nonnegative().default(0),
  money: z.number().nonnegative().default(0),
});

/** What an executor says when it is done, as in the public contract. */
export const Report = z.object({
  status: z.enum(['completed', 'blocked', 'failed']),
  summary: z.string(),
  artifacts: orNone(z.union([z.string(), z.record(z.string(), z.unknown())])).prefault([]),
  risks: orNone(z.string()).prefault([]),
  next_action: z.string().nullish(),
  findings: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).nullish(),
  usage: Usage.nullish(),
});
export type Report = z.infer<typeof Report>;

const texts = { type: 'array', items: { type: 'string' } };

/** A report as a model is asked for it. Strict structured output wants every key required. */
export const REPORT_SCHEMA = {
  type: 'object',
  properties: {
    status: { type: 'string', enum: Report.shape.status.options },
    summary: { type: 'string', description: 'The result and its evidence. If blocked, a question' },
    artifacts: texts,
    risks: texts,
    next_action: { type: 'string', description: 'Empty if there is none' },
  },
  required: ['status', 'summary', 'artifacts', 'risks', 'next_action'],
  additionalProperties: false,
};

export function problemsIn({ issues }: z.ZodError): string {
  return issues.map(({ path, message }) => [...path, message].join(': ')).join('; ');
}

export function resultOf(report: Report): Result {
  return {
    status: report.status,
    summary: report.summary,
    artifacts: report.artifacts.map(artifactOf),
    risks: report.risks,
    nextAction: report.next_action ?? undefined,
    findings: Object.entries(report.findings ?? {}).map(([name, value]) => ({
      name,
      value: String(value),
    })),
  };
}

function artifactOf(artifact: Report['artifacts'][number], index: number) {
  const numbered = `artifact ${index + 1}`;
  if (typeof artifact === 'string') return { name: numbered, text: artifact };
  const { name, text } = artifact;
  return {
    name: typeof name === 'string' ? name : numbered,
    text: typeof text === 'string' ? text : JSON.stringify(artifact),
  };
}
