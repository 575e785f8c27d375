import type { Runner } from '@onduty/kernel';
import type { Path } from './schema/section.js';

export interface Template {
  path: Path;
  holds: 'url' | 'token' | 'variable';
  text: string;
}

/** Every place in a runner where `${NAME}` is read. */
export function templatesOf(runner: Runner): Template[] {
  switch (runner.kind) {
    case 'command':
      return variablesAt(['env'], runner.env);
    case 'agent':
      return Object.entries(runner.mcp).flatMap(([name, server]): Template[] => {
        if ('command' in server) return variablesAt(['mcp', name, 'env'], server.env);
        return [
          { path: ['mcp', name, 'url'], holds: 'url', text: server.url },
          ...variablesAt(['mcp', name, 'headers'], server.headers),
        ];
      });
    case 'a2a': {
      const url: Template = { path: ['url'], holds: 'url', text: runner.url };
      if (runner.token === undefined) return [url];
      return [url, { path: ['token'], holds: 'token', text: runner.token }];
    }
    default:
      return [];
  }
}

function variablesAt(path: Path, variables: Record<string, string>): Template[] {
  return Object.entries(variables).map(([name, text]) => ({
    path: [...path, name],
    holds: 'variable',
    text,
  }));
}
