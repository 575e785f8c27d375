import type { Layout } from '../layout.js';
import { ancestorsOf } from '../paths.js';
import type { Backend } from './backend.js';
import { processGroup } from './process-group.js';

const RULES = {
  writable: 'allow file-read* file-write*',
  readOnly: 'deny file-write*',
  hidden: 'deny file-read-data file-write*',
};
const DNS = '/private/var/run/mDNSResponder';

/** macOS's sandbox. Of the rules that match, the last wins. */
export const seatbelt: Backend = async (launch) => {
  const port = await launch.proxy?.listen();
  const profile = profileOf(await launch.layout(), port);
  const command = ['/usr/bin/sandbox-exec', '-p', profile, ...launch.command];
  return processGroup({ ...launch, command });
};

function profileOf(layout: Layout, proxyPort: number | undefined): string {
  const quoted = (path: string) => JSON.stringify(path);
  const files = (['writable', 'readOnly', 'hidden'] as const)
    .flatMap((kind) => layout[kind].map((path) => ({ path, rule: RULES[kind] })))
    .sort((left, right) => left.path.length - right.path.length);
  const above = new Set([...layout.readOnly, ...layout.hidden].flatMap(ancestorsOf));
  const network =
    proxyPort === undefined
      ? [`allow network-outbound (literal ${quoted(DNS)})`]
      : ['deny network*', `allow network-outbound (remote ip "localhost:${proxyPort}")`];
  const rules = [
    'version 1',
    'allow default',
    'deny process-info* signal',
    'allow process-info* signal (target same-sandbox)',
    'deny sysctl-read (sysctl-name-prefix "kern.procargs")',
    'deny appleevent-send lsopen job-creation',
    'deny file-write*',
    'allow file-write-data (subpath "/dev")',
    ...files.map(({ path, rule }) => `${rule} (subpath ${quoted(path)})`),
    ...[...above].map((path) => `deny file-write-unlink (literal ${quoted(path)})`),
    'deny network-outbound (remote unix-socket)',
    ...network,
    ...layout.writable.map((path) => `allow network-outbound (literal ${quoted(path)})`),
  ];
  return rules.map((rule) => `(${rule})`).join('\n');
}
