import { ConfigError } from '@onduty/config';
import { parseJson, type Transcription } from '@onduty/kernel';
import { z } from 'zod';
import { Transport } from './transport.js';

const DEFAULT_URL = 'https://api.openai.com/v1';
const BEARER = { credentials: (key: string) => ({ authorization: `Bearer ${key}` }) };
const Transcript = z.object({ text: z.string() });

export interface Recording {
  bytes: Uint8Array;
  mediaType: string;
  extension: string;
}

/** Its message may be stored, and never quotes the server. */
export class TranscriptionFailed extends Error {}

/** The words of a recording, from an endpoint like OpenAI's `/audio/transcriptions`. */
export async function transcribe(
  endpoint: Transcription,
  { bytes, mediaType, extension }: Recording,
  { env, signal }: { env: NodeJS.ProcessEnv; signal: AbortSignal },
): Promise<string> {
  const body = new FormData();
  body.set('model', endpoint.model);
  // OpenAI goes by the name, and knows Opus only as .ogg.
  const name = `voice.${mediaType.startsWith('audio/ogg') ? 'ogg' : extension}`;
  body.set('file', new Blob([bytes], { type: mediaType }), name);

  const response = await post(endpoint, body, env, signal).catch((cause: unknown) => {
    const why = cause instanceof ConfigError ? cause.message : 'it did not answer';
    throw new TranscriptionFailed(`The transcription endpoint failed: ${why}.`, { cause });
  });
  const transcript = parseJson(await response.text(), Transcript);
  if (response.ok && transcript) return transcript.text.trim();
  throw new TranscriptionFailed(
    `The transcription endpoint gave no transcript of this .${extension} file (HTTP ${response.status}).`,
  );
}

async function post(
  endpoint: Transcription,
  body: FormData,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<Response> {
  const { baseUrl = DEFAULT_URL, fetch } = new Transport(endpoint, BEARER, env);
  const root = baseUrl.replace(/(\/audio\/transcriptions)?\/?$/, '');
  return fetch(`${root}/audio/transcriptions`, { method: 'POST', body, signal });
}
