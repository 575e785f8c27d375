import { isText } from '@onduty/tasks';
import { z } from 'zod';
import type { Result } from './result.js';

function orNone<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value) => [value ?? []].flat(), z.array(item));
}

export const ReportedUsage = z.object({
  tokens: z.int().nonnegative().default(0),
  money: z.number().nonnegative().default(0),
});

/** What an executor says when it is done, as in the public contract. */
export const FinalReport = z.object({
  status: z.enum(['completed', 'blocked', 'failed']),
  summary: z.string(),
  artifacts: orNone(z.union([z.string(), z.record(z.string(), z.unknown())])).prefault([]),
  risks: orNone(z.string()).prefault([]),
  next_action: z.string().nullish(),
  findings: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).nullish(),
  retryable: z.boolean().nullish(),
  usage: ReportedUsage.nullish(),
});
export type FinalReport = z.infer<typeof FinalReport>;

const texts = { type: 'array', items: { type: 'string' } };

/** A report as a model is asked for it. */
export const REPORT_SCHEMA = {
  type: 'object',
  properties: {
    status: { type: 'string', enum: FinalReport.shape.status.options },
    summary: { type: 'string', description: 'The result and its evidence. If blocked, a question' },
    artifacts: texts,
    risks: texts,
    next_action: { type: 'string', description: 'Empty if there is none' },
    findings: {
      type: 'object',
      description: 'Short answers by name, such as {"ready_to_ship": "no"}',
      additionalProperties: {
        anyOf: [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }],
      },
    },
  },
  required: ['status', 'summary'],
  additionalProperties: false,
};

export function describeIssues({ issues }: z.ZodError): string {
  return issues.map(({ path, message }) => [...path, message].join(': ')).join('; ');
}

export function fromReport(report: FinalReport): Result {
  const retryable = report.retryable ?? report.summary.trim() === '';
  return {
    status: report.status,
    ...(report.status === 'failed' && { retryable }),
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

/** As an attachment is in the API. `data` is in base64. */
const ReportedFile = z.object({
  name: z.string(),
  mediaType: z.string().max(200),
  data: z.string(),
});

export function fileArtifact({ name, mediaType, data }: z.infer<typeof ReportedFile>) {
  const bytes = Buffer.from(data, 'base64');
  const text = isText(bytes) ? new TextDecoder().decode(bytes) : '';
  return { name, text, file: { mediaType, data } };
}

function artifactOf(artifact: FinalReport['artifacts'][number], index: number) {
  const numbered = `artifact ${index + 1}`;
  if (typeof artifact === 'string') return { name: numbered, text: artifact };
  const file = ReportedFile.safeParse(artifact).data;
  if (file) return fileArtifact(file);
  const { name, text } = artifact;
  return {
    name: typeof name === 'string' ? name : numbered,
    text: typeof text === 'string' ? text : JSON.stringify(artifact),
  };
}
