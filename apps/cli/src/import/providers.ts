export interface KnownProvider {
  /** Where it speaks OpenAI's chat completions. */
  baseUrl: string;
  /** The variable that OpenClaw reads its key from, if that is not NAME_API_KEY. */
  variable?: string;
}

/** Providers that OpenClaw can call without being given their address. */
export const KNOWN_PROVIDERS: Record<string, KnownProvider> = {
  cerebras: { baseUrl: 'https://api.cerebras.ai/v1' },
  deepseek: { baseUrl: 'https://api.deepseek.com' },
  google: {
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    variable: 'GEMINI_API_KEY',
  },
  groq: { baseUrl: 'https://api.groq.com/openai/v1' },
  mistral: { baseUrl: 'https://api.mistral.ai/v1' },
  moonshot: { baseUrl: 'https://api.moonshot.ai/v1' },
  ollama: { baseUrl: 'http://127.0.0.1:11434/v1' },
  openrouter: { baseUrl: 'https://openrouter.ai/api/v1' },
  together: { baseUrl: 'https://api.together.xyz/v1' },
  xai: { baseUrl: 'https://api.x.ai/v1' },
  zai: { baseUrl: 'https://api.z.ai/api/paas/v4' },
};
