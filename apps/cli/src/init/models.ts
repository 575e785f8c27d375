import { entryOf } from '@onduty/kernel';

export interface Preset {
  name: string;
  title: string;
  provider: 'openai' | 'anthropic';
  /** Absent for the provider's own. */
  baseUrl?: string;
  model: string;
  /** Its address is asked for, and it may need no key. */
  isOwnServer?: true;
  /** Further keys for `employee.yaml`. */
  settings?: object;
}

/** A model on one's own machine takes time to load, and reads slowly. */
const OWN_SERVER = { provider: 'openai', isOwnServer: true, settings: { timeout: '2m' } } as const;

/** Thinking counts against the output limit, and a chat waits for it, so it is turned down. */
export const MODELS: Preset[] = [
  {
    name: 'qwen',
    title: 'Qwen (通义千问)',
    provider: 'openai',
    baseUrl: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    model: 'qwen-plus',
    settings: { extraBody: { enable_thinking: false } },
  },
  {
    name: 'deepseek',
    title: 'DeepSeek',
    provider: 'openai',
    baseUrl: 'https://api.deepseek.com',
    model: 'deepseek-flash',
    settings: { extraBody: { thinking: { type: 'disabled' } } },
  },
  {
    name: 'openai',
    title: 'OpenAI',
    provider: 'openai',
    model: 'gpt-6.1-terra',
    settings: { maxOutputTokens: 4000, extraBody: { reasoning: { effort: 'low' } } },
  },
  { name: 'anthropic', title: 'Anthropic', provider: 'anthropic', model: 'claude-haiku-4-5' },
  {
    ...OWN_SERVER,
    name: 'ollama',
    title: 'Ollama',
    baseUrl: 'http://127.0.0.1:11434/v1',
    model: 'qwen3',
    settings: { ...OWN_SERVER.settings, extraBody: { reasoning_effort: 'none' } },
  },
  {
    ...OWN_SERVER,
    name: 'llama.cpp',
    title: 'llama.cpp',
    baseUrl: 'http://127.0.0.1:8080/v1',
    model: 'default',
    settings: {
      ...OWN_SERVER.settings,
      extraBody: { chat_template_kwargs: { enable_thinking: false } },
    },
  },
  {
    ...OWN_SERVER,
    name: 'other',
    title: "Another server that speaks OpenAI's API",
    baseUrl: 'http://127.0.0.1:8000/v1',
    model: 'default',
  },
];

const SUCCESSORS = {
  'gpt-5-mini': 'gpt-6.1-terra',
  'gpt-4.1-mini': 'gpt-6-luna',
  'deepseek-chat': 'deepseek-flash',
  'claude-sonnet-4-5': 'claude-sonnet-5-6',
};

/** For a model that its maker has retired, or is about to. */
export function successorOf(model: string): string | undefined {
  return entryOf(SUCCESSORS, model);
}
