import { storable } from '@onduty/secrets';
import { clip, sha256 } from '@onduty/text';
import type { Delivered, WorkResult } from '../contract.js';
import { maskedFile } from './masked-file.js';
import { storedCheckpoint } from './stored-checkpoint.js';

const LINE = 2000;

/** Masks first, since a cut could leave half a secret, and a mask can be longer than its secret. */
export function fitted(text: string, limit: number, secrets: readonly string[]): string {
  return clip(storable(text, secrets), limit);
}

/** What the log holds of a result, and the bodies that it refers to, by name. */
export function storedResult(delivered: Delivered, secrets: readonly string[]) {
  const { status, summary, artifacts, risks, nextAction, findings, check, call, checkpoint } =
    delivered;
  const fit = (text: string, limit: number) => fitted(text, limit, secrets);
  const bodies = new Map<string, string | Buffer>();
  const keep = (body: string | Buffer) => {
    const name = sha256(body);
    bodies.set(name, body);
    return name;
  };

  const result: WorkResult = {
    status,
    retryable: delivered.retryable,
    summary: fit(summary, 8000),
    artifacts: artifacts.map(({ name, text, file }) => {
      const whole = storable(text, secrets);
      const bytes = file && maskedFile(Buffer.from(file.data, 'base64'), secrets);
      if (bytes) {
        const kept = { mediaType: fit(file.mediaType, 200), size: bytes.length };
        return { name: fit(name, 200), text: clip(whole, LINE), ref: keep(bytes), file: kept };
      }
      const ref = whole.length > LINE ? keep(whole) : undefined;
      return { name: fit(name, 200), text: clip(whole, LINE), ref };
    }),
    risks: risks.map((risk) => fit(risk, LINE)),
    nextAction: nextAction && fit(nextAction, LINE),
    findings: findings.map(({ name, value }) => ({ name: fit(name, 100), value: fit(value, 200) })),
    check: check && { ...check, note: fit(check.note, LINE) },
    call: call && { tool: fit(call.tool, 200), arguments: fit(call.arguments, 20_000) },
    checkpointRef:
      checkpoint === undefined ? undefined : keep(storedCheckpoint(checkpoint, secrets)),
  };
  return { result, bodies };
}
