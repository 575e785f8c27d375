import type { CreateElicitationRequest } from '@agentclientprotocol/sdk';
import { z } from 'zod';

const Form = z.object({
  requestedSchema: z.object({
    properties: z.record(
      z.string(),
      z.object({
        title: z.string().nullish(),
        description: z.string().nullish(),
        enum: z.array(z.string()).nullish(),
        oneOf: z.array(z.object({ title: z.string() })).nullish(),
      }),
    ),
  }),
});

/** A form, as words for a chat. */
export function questionOf(request: CreateElicitationRequest): string {
  const fields = Object.values(Form.safeParse(request).data?.requestedSchema.properties ?? {});
  const lines = fields.map((field) => {
    const choices = field.enum ?? field.oneOf?.map(({ title }) => title) ?? [];
    return [field.description ?? field.title, choices.join(' / ')].filter(Boolean).join(': ');
  });
  return [request.message, ...lines.filter(Boolean).map((line) => `- ${line}`)].join('\n');
}

/** Most agents have no other way to ask. If this misses, the person's reply still continues the work. */
export function endsInQuestion(text: string): boolean {
  return /[?？][*_`"”)）]{0,4}$/.test(text.slice(-5));
}
