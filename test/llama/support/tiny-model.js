import { gguf } from './gguf.js';

const WIDTH = 32;
const KINDS = { normal: 1, unknown: 2, control: 3, byte: 6 };
/** SentencePiece's sign for a space. */
const SPACE = '▁';

/** ChatML, with tool calls in the tags that llama.cpp knows from Hermes and Qwen. */
const TEMPLATE = [
  '{% for message in messages %}',
  '<|im_start|>{{ message.role }}\n{{ message.content or "" }}',
  '{% if loop.first and tools %}\nYour tools: {{ tools | tojson }}{% endif %}',
  '{% for call in message.tool_calls or [] %}',
  '<tool_call>\n{"name": "{{ call.function.name }}", ',
  '"arguments": {{ call.function.arguments | tojson }}}\n</tool_call>',
  '{% endfor %}',
  '<|im_end|>\n',
  '{% endfor %}',
  '{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}',
].join('');

/** Bytes, and runs of up to three letters, with which text takes about twice its usual tokens. */
function vocabulary() {
  const hex = (byte) => byte.toString(16).toUpperCase().padStart(2, '0');
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const longer = (starts) => starts.flatMap((start) => letters.map((letter) => start + letter));
  const pairs = longer([SPACE, ...letters]);
  return [
    ['<unk>', KINDS.unknown],
    ['<|im_start|>', KINDS.control],
    ['<|im_end|>', KINDS.control],
    ...Array.from({ length: 256 }, (_, byte) => [`<0x${hex(byte)}>`, KINDS.byte]),
    ...[SPACE, ...pairs, ...longer(pairs)].map((text) => [text, KINDS.normal]),
  ];
}

function tensor(name, shape, valueAt = () => 0) {
  const length = shape.reduce((product, size) => product * size);
  const values = Float32Array.from({ length }, (_, at) =>
    valueAt(Math.floor(at / WIDTH), at % WIDTH),
  );
  return { name: `${name}.weight`, shape, values };
}

/**
 * A model that answers every prompt with one call of a tool. The whole call is one token, and the
 * weights say only that it follows any other token, and that the end follows it. The server must
 * still read the request, build its grammar, accept the call under that grammar and parse it.
 */
export function tinyModel(tool, args) {
  const call = `<tool_call>\n{"name": "${tool}", "arguments": ${JSON.stringify(args)}}\n</tool_call>`;
  const tokens = [...vocabulary(), [call.replaceAll(' ', SPACE), KINDS.normal]];
  const texts = tokens.map(([text]) => text);
  const [start, end] = [texts.indexOf('<|im_start|>'), texts.indexOf('<|im_end|>')];
  const answer = tokens.length - 1;
  const next = [answer, end];

  const metadata = {
    'general.architecture': ['string', 'llama'],
    'llama.context_length': ['uint32', 32_768],
    'llama.embedding_length': ['uint32', WIDTH],
    'llama.feed_forward_length': ['uint32', WIDTH],
    'llama.block_count': ['uint32', 1],
    'llama.attention.head_count': ['uint32', 1],
    'llama.attention.layer_norm_rms_epsilon': ['float32', 1e-5],
    'tokenizer.chat_template': ['string', TEMPLATE],
    'tokenizer.ggml.model': ['string', 'llama'],
    'tokenizer.ggml.tokens': ['string', texts],
    'tokenizer.ggml.scores': ['float32', texts.map(() => 0)],
    'tokenizer.ggml.token_type': ['int32', tokens.map(([, kind]) => kind)],
    'tokenizer.ggml.bos_token_id': ['uint32', start],
    'tokenizer.ggml.eos_token_id': ['uint32', end],
    'tokenizer.ggml.add_bos_token': ['bool', false],
    'tokenizer.ggml.add_space_prefix': ['bool', false],
  };
  const perToken = [WIDTH, tokens.length];
  const norms = ['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'];
  const unused = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  return gguf(metadata, [
    tensor('token_embd', perToken, (token, column) =>
      Number(column === (token === answer ? 1 : 0)),
    ),
    tensor('output', perToken, (token, column) => (token === next[column] ? 10 : 0)),
    ...norms.map((name) => tensor(name, [WIDTH], () => 1)),
    ...unused.map((name) => tensor(`blk.0.${name}`, [WIDTH, WIDTH])),
  ]);
}
