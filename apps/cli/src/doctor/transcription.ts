import type { Finding } from '@onduty/channels';
import type { Transcription } from '@onduty/kernel';
import { transcribe, TranscriptionFailed } from '@onduty/models';

const WITHIN_MS = 60_000;

/** One second of silence: a WAV header for 16-bit mono at 16 kHz, and its 32,000 bytes. */
const SILENCE = Buffer.concat([
  Buffer.from('52494646247d000057415645', 'hex'),
  Buffer.from('666d74201000000001000100803e0000007d000002001000', 'hex'),
  Buffer.from('64617461007d0000', 'hex'),
  Buffer.alloc(32_000),
]);

export async function checkTranscription(
  endpoint: Transcription,
  env: NodeJS.ProcessEnv,
): Promise<Finding[]> {
  const recording = { bytes: SILENCE, mediaType: 'audio/wav', extension: 'wav' };
  try {
    await transcribe(endpoint, recording, { env, signal: AbortSignal.timeout(WITHIN_MS) });
    return [{ status: 'ok', what: 'It transcribed a second of silence' }];
  } catch (error) {
    if (!(error instanceof TranscriptionFailed)) throw error;
    const fix = 'Check its apiKey, baseUrl and model, and HTTPS_PROXY.';
    return [{ status: 'problem', what: error.message, fix }];
  }
}
