import { once, setMaxListeners } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { Server, type AddressInfo } from 'node:net';
import { addAbortSignal, type Duplex } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { reasonOf, type Sandbox } from '@onduty/kernel';
import type { CertificateAuthority } from './authority.js';
import { nodeVariables, proxyVariables, trustVariables } from './client-settings.js';
import { credentialsIn, swapsFor, type Credential } from './credentials.js';
import { allowsPlainText, hostAndPort, coversHost, targetOf, type HostPort } from './hosts.js';
import { connectTo, forward, withoutBrackets } from './upstream.js';

const TLS_HANDSHAKE = 0x16;
const ESTABLISHED = 'HTTP/1.1 200 Connection Established\r\n\r\n';
const MOST_COMPLAINTS = 3;

class Refusal extends Error {}

/** `directory` is the program's own, and takes the files that its HTTP clients need. */
export async function openProxy(
  { hosts = [], credentials: receivers = {} }: Exclude<Sandbox, false>,
  env: NodeJS.ProcessEnv,
  directory: string,
): Promise<Proxy> {
  const credentials = credentialsIn(env, receivers);
  const authority =
    credentials.length > 0 ? await (await import('./authority.js')).createAuthority() : undefined;
  const variables = {
    ...(await nodeVariables(env, directory)),
    ...(authority && (await trustVariables(authority.certificate, env, directory))),
    ...Object.fromEntries(credentials.map(({ variable, placeholder }) => [variable, placeholder])),
  };
  return new Proxy({ hosts, credentials, authority, variables });
}

interface Rules {
  hosts: string[];
  credentials: Credential[];
  authority: CertificateAuthority | undefined;
  variables: NodeJS.ProcessEnv;
}

/** One program's way to its hosts. It reads only the traffic to which it adds a credential. */
export class Proxy {
  private readonly http = createServer({ requestTimeout: 0 });
  private readonly closing = new AbortController();
  /** The tunnels whose requests it reads, each with the origin to which it leads. */
  private readonly origins = new WeakMap<Duplex, string>();
  private readonly complaints = new Set<string>();
  private port: Promise<number> | undefined;

  constructor(private readonly rules: Rules) {
    setMaxListeners(0, this.closing.signal);
    this.http.on('request', (request, response) => {
      this.relay(request, response).catch((error: unknown) => {
        if (response.headersSent || response.destroyed) return response.destroy();
        const { status, text } = this.complain(error);
        return response.writeHead(status, { 'content-type': 'text/plain' }).end(text);
      });
    });
    this.http.on('connect', (request, socket, head) => {
      this.tunnel(request, socket, head).catch((error: unknown) => {
        if (socket.destroyed) return;
        const { status, text } = this.complain(error);
        socket.end(`HTTP/1.1 ${status} Not connected\r\nconnection: close\r\n\r\n${text}`);
      });
    });
  }

  /** What to lay over the program's environment, if it finds the proxy on that port of loopback. */
  environment(port: number): NodeJS.ProcessEnv {
    return { ...this.rules.variables, ...proxyVariables(port) };
  }

  serve(server: Server): void {
    server.on('connection', (socket) => this.http.emit('connection', this.own(socket)));
    server.on('error', (error) => this.complain(error));
    if (this.closing.signal.aborted) server.close();
    else this.closing.signal.addEventListener('abort', () => server.close());
  }

  /** For a program that shares the worker's network. */
  listen(): Promise<number> {
    const open = async () => {
      const server = new Server().listen(0, '127.0.0.1');
      await once(server, 'listening');
      this.serve(server);
      return (server.address() as AddressInfo).port;
    };
    return (this.port ??= open());
  }

  /** What it refused or could not reach, which a program's own error seldom says. */
  complaint(): string {
    return [...this.complaints].join(' ');
  }

  close(): void {
    this.closing.abort();
  }

  private own<Stream extends Duplex>(socket: Stream): Stream {
    return addAbortSignal(this.closing.signal, socket).on('error', () => undefined);
  }

  private complain(error: unknown): { status: number; text: string } {
    const isRefusal = error instanceof Refusal;
    const text = isRefusal ? error.message : `The sandbox's proxy failed: ${reasonOf(error)}.`;
    if (this.complaints.size < MOST_COMPLAINTS) this.complaints.add(text);
    return { status: isRefusal ? 403 : 502, text };
  }

  /** Throws unless the target is allowed. Gives the credentials that it may receive. */
  private admit(target: HostPort): Credential[] {
    const { hosts, credentials } = this.rules;
    const covers = (entry: string) => coversHost(entry, target);
    if (hosts.some(covers)) return credentials.filter((one) => one.hosts.some(covers));
    throw new Refusal(`The sandbox refused ${hostAndPort(target)}, which is not in sandbox.hosts.`);
  }

  private async relay(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '', this.origins.get(request.socket));
    const target = targetOf(url);
    const isSafe = (entry: string) =>
      coversHost(entry, target) && (url.protocol === 'https:' || allowsPlainText(entry, target));
    const credentials = this.admit(target).filter(({ hosts }) => hosts.some(isSafe));
    await forward(url, swapsFor(credentials, request.headers.authorization), request, response);
  }

  private async tunnel(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    // Under this scheme, a URL keeps every port but 80, which `targetOf` puts back.
    const target = targetOf(new URL(`http://${request.url ?? ''}`));
    const { authority } = this.rules;
    const isRead = this.admit(target).length > 0 && authority !== undefined;
    socket.unshift(head);
    if (!isRead) return this.splice(socket, target);

    const identity = await authority.issue(withoutBrackets(target.host));
    socket.write(ESTABLISHED);
    await once(socket, 'readable');
    const start = socket.read() as Buffer | null;
    if (start === null) return void socket.destroy();
    socket.unshift(start);

    const isSecure = start[0] === TLS_HANDSHAKE;
    const inner = isSecure
      ? this.own(new TLSSocket(socket, { isServer: true, ...identity }))
      : socket;
    this.origins.set(inner, `${isSecure ? 'https' : 'http'}://${hostAndPort(target)}`);
    this.http.emit('connection', inner);
  }

  private async splice(socket: Duplex, target: HostPort): Promise<void> {
    const upstream = this.own(await connectTo(target, this.closing.signal));
    socket.write(ESTABLISHED);
    socket.pipe(upstream).pipe(socket);
    socket.once('close', () => upstream.destroy());
    upstream.once('close', () => socket.end());
  }
}
