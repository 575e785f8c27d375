import type { Endpoint, ModelConfig, Policy } from '@onduty/kernel';
import type { Path } from './schema/section.js';

interface PlacedEndpoint {
  path: Path;
  endpoint: Endpoint;
}

/** Every model that an employee may call: its own, its executors' and their fallbacks. */
export function endpointsIn({ executors }: Policy, own: ModelConfig | undefined): PlacedEndpoint[] {
  return [
    ...withFallback(['model'], own),
    ...Object.entries(executors).flatMap(([name, { model }]) =>
      withFallback(['executors', name, 'model'], model),
    ),
  ];
}

function withFallback(path: Path, model: ModelConfig | undefined): PlacedEndpoint[] {
  if (model === undefined) return [];
  return [{ path, endpoint: model }, ...withFallback([...path, 'fallback'], model.fallback)];
}
