/** Servers that share an API differ in what they accept, and say so only by rejecting a request. */
export interface Dialect {
  /** A `described` tool is not sent as one: the model is asked for its JSON in words. */
  tool: 'forced' | 'offered' | 'described';
  outputLimit: 'max_tokens' | 'max_completion_tokens';
  /** Behind a gateway's chat completions, OpenAI's models take tools only if they do not think. */
  reasoning: 'usual' | 'none';
}

export const USUAL_DIALECT: Dialect = {
  tool: 'forced',
  outputLimit: 'max_tokens',
  reasoning: 'usual',
};

export const NO_TOOLS =
  /not support (tools|function call)|(tools?|tool use|function calling) (is |are )?not supported|support tool use|requires --jinja/i;

/** What to try after a rejection, if it names something that can be given up. Never goes back. */
export function afterRejection(dialect: Dialect, complaint: string): Dialect | undefined {
  if (dialect.outputLimit === 'max_tokens' && /use .?max_completion_tokens/i.test(complaint)) {
    return { ...dialect, outputLimit: 'max_completion_tokens' };
  }
  if (
    dialect.reasoning === 'usual' &&
    /tools.*reasoning_effort|reasoning_effort.*tools/is.test(complaint)
  ) {
    return { ...dialect, reasoning: 'none' };
  }
  const namesToolChoice = /tool[_ -]?choice/i.test(complaint);
  if (dialect.tool === 'forced' && namesToolChoice) return { ...dialect, tool: 'offered' };

  const hasNoTools = namesToolChoice || NO_TOOLS.test(complaint);
  if (dialect.tool !== 'described' && hasNoTools) return { ...dialect, tool: 'described' };
  return undefined;
}
