import type { Prompt } from '@onduty/kernel';

/** OpenRouter says 404 when no model behind it can see. */
const REJECTIONS = [400, 404, 413, 415, 422];
/** llama.cpp and Ollama say so with a 500. */
const NAMES_IMAGES = /image|vision|multimodal/i;

const NOT_SHOWN =
  'The picture could not be shown to you: this model cannot see, or its server refused this picture. Say so, and do not guess what is in it.';

/**
 * The prompt to try after a server has rejected one with pictures. Nothing is remembered of it,
 * since one picture that is too large must not make a model blind.
 */
export function withoutRefusedImages(
  prompt: Prompt,
  status: number | undefined,
  complaint: string,
): Prompt | undefined {
  if (!REJECTIONS.includes(status ?? 0) && !NAMES_IMAGES.test(complaint)) return undefined;
  const messages = prompt.messages.map((message) =>
    message.role === 'tool' && message.images?.length
      ? { ...message, images: undefined, text: `${message.text}\n${NOT_SHOWN}` }
      : message,
  );
  const hadImages = messages.some((message, index) => message !== prompt.messages[index]);
  return hadImages ? { ...prompt, messages } : undefined;
}
