import type { McpServer, Runner } from '@onduty/kernel';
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
    case 'acp':
      return variablesAt(['env'], runner.env);
    case 'agent':
      return Object.entries(runner.mcp).flatMap(([name, server]) =>
        templatesOfServer(['mcp', name], server),
      );
    case 'a2a': {
      const url: Template = { path: ['url'], holds: 'url', text: runner.url };
      if (runner.token === undefined) return [url];
      return [url, { path: ['token'], holds: 'token', text: runner.token }];
    }
    default:
      return [];
  }
}

export function templatesOfServer(path: Path, server: McpServer): Template[] {
  if ('command' in server) return variablesAt([...path, 'env'], server.env);
  return [
    { path: [...path, 'url'], holds: 'url', text: server.url },
    ...variablesAt([...path, 'headers'], server.headers),
  ];
}

function variablesAt(path: Path, variables: Record<string, string>): Template[] {
  return Object.entries(variables).map(([name, text]) => ({
    path: [...path, name],
    holds: 'variable',
    text,
  }));
}
