import { createHash } from 'node:crypto';
import type { Delivered, WorkResult } from '@onduty/events';
import { clip, storable } from '@onduty/speech';

const LINE = 2000;

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** Masks first, since a cut could leave half a secret, and a mask can be longer than its secret. */
export function fitted(text: string, limit: number, secrets: readonly string[]): string {
  return clip(storable(text, secrets), limit);
}

/** What the log holds of a result, and the bodies that it refers to, by name. */
export function storedResult(delivered: Delivered, secrets: readonly string[]) {
  const { status, summary, artifacts, risks, nextAction, findings, check, call, checkpoint } =
    delivered;
  const fit = (text: string, limit: number) => fitted(text, limit, secrets);
  const bodies = new Map<string, string>();
  const keep = (body: string) => {
    const name = sha256(body);
    bodies.set(name, body);
    return name;
  };

  const result: WorkResult = {
    status,
    summary: fit(summary, 8000),
    artifacts: artifacts.map(({ name, text }) => {
      const whole = storable(text, secrets);
      const ref = whole.length > LINE ? keep(whole) : undefined;
      return { name: fit(name, 200), text: clip(whole, LINE), ref };
    }),
    risks: risks.map((risk) => fit(risk, LINE)),
    nextAction: nextAction && fit(nextAction, LINE),
    findings: findings.map(({ name, value }) => ({ name: fit(name, 100), value: fit(value, 200) })),
    check: check && { ...check, note: fit(check.note, LINE) },
    call: call && { tool: fit(call.tool, 200), arguments: fit(call.arguments, 20_000) },
    // Only its executor can read a checkpoint, and needs it back unchanged.
    checkpointRef: checkpoint === undefined ? undefined : keep(checkpoint),
  };
  return { result, bodies };
}
