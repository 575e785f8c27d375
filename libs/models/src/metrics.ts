import type { Ask } from '@onduty/kernel';
import { Counter, type CounterConfiguration, type Registry } from 'prom-client';

const CALLS = {
  name: 'onduty_model_calls_total',
  help: 'Calls to a model, by what came of them',
  labelNames: ['reply'],
};
const TOKENS = { name: 'onduty_model_tokens_total', help: 'Tokens that models have used' };

/** The same way to ask, with its calls and their tokens counted. */
export function counted(ask: Ask, registry: Registry): Ask {
  const calls = counterIn(registry, CALLS);
  const tokens = counterIn(registry, TOKENS);
  return async (...request) => {
    const made = await ask(...request);
    for (const { reply, spent } of made) {
      calls.inc({ reply: reply.kind });
      tokens.inc(spent.tokens);
    }
    return made;
  };
}

/** Services that share a process share its registry. */
function counterIn(registry: Registry, options: CounterConfiguration<string>): Counter {
  const known = registry.getSingleMetric(options.name);
  return known instanceof Counter ? known : new Counter({ ...options, registers: [registry] });
}
