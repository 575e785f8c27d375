import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';

const PROXY_VARIABLES = ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'];
const TRUST_VARIABLES = [
  'SSL_CERT_FILE',
  'CURL_CA_BUNDLE',
  'GIT_SSL_CAINFO',
  'REQUESTS_CA_BUNDLE',
  'AWS_CA_BUNDLE',
  'NODE_EXTRA_CA_CERTS',
];
const SYSTEM_BUNDLES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt'];
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Before Node.js had NODE_USE_ENV_PROXY, its `fetch` took no notice of the variables. */
function fetchPreload(): string {
  const undici = JSON.stringify(createRequire(import.meta.url).resolve('undici'));
  return `const direct = globalThis.fetch;
let dispatcher;
if (direct && !process.allowedNodeEnvironmentFlags.has('--use-env-proxy')) {
  globalThis.fetch = (input, init) => {
    dispatcher ??= new (require(${undici}).EnvHttpProxyAgent)();
    return direct(input, { dispatcher, ...init });
  };
}
`;
}

export function proxyVariables(port: number): NodeJS.ProcessEnv {
  const named = PROXY_VARIABLES.map((name) => [name, `http://127.0.0.1:${port}`] as const);
  return { ...Object.fromEntries(named), NO_PROXY: '', no_proxy: '' };
}

export async function nodeVariables(env: NodeJS.ProcessEnv, directory: string) {
  const file = join(directory, 'proxy-fetch.cjs');
  await writeFile(file, fetchPreload());
  const options = `--require ${JSON.stringify(file)} ${env.NODE_OPTIONS ?? ''}`;
  return { NODE_USE_ENV_PROXY: '1', NODE_OPTIONS: options.trim() };
}

/** Has the program trust `certificate`, besides those that it would have trusted. */
export async function trustVariables(
  certificate: string,
  env: NodeJS.ProcessEnv,
  directory: string,
): Promise<NodeJS.ProcessEnv> {
  const files = [...SYSTEM_BUNDLES, ...TRUST_VARIABLES.flatMap((name) => env[name] ?? [])];
  const texts = await Promise.all(files.map((path) => readFile(path, 'utf8').catch(() => '')));
  const trusted = [certificate, ...rootCertificates, ...(texts.join().match(CERTIFICATE) ?? [])];
  const file = join(directory, 'proxy-certificates.pem');
  await writeFile(file, `${trusted.join('\n')}\n`);
  return Object.fromEntries(TRUST_VARIABLES.map((name) => [name, file]));
}
