import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer as httpServer } from 'node:http';
import { createServer as httpsServer } from 'node:https';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { companyAuthority } from './certificates';
import { temporaryFolder } from './installation';

/** Loopback too, but unlike 127.0.0.1 not exempt from a proxy. */
export const ELSEWHERE = '127.0.0.2';
/** The address that the proxy's connections come from. */
export const PROXY = '127.0.0.3';

/** Debian keeps servers off a user's path. */
export const SERVERS_PATH = `${process.env.PATH}:/usr/sbin`;

/** A server elsewhere, with TLS if given that. Returns its address. */
export async function listeningElsewhere(handle, tls = null) {
  const answer = async (request, response) => handle(request, response, Buffer.concat(await request.toArray()));
  const server = tls ? httpsServer(tls, answer) : httpServer(answer);
  await once(server.listen(0, ELSEWHERE), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `${tls ? 'https' : 'http'}://${ELSEWHERE}:${server.address().port}`;
}

export async function freePort(host) {
  const server = createServer();
  await once(server.listen(0, host), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs a server until the test ends, and resolves once it listens. */
export async function daemon([program, ...parameters], host, port) {
  const child = spawn(program, parameters, { env: { PATH: SERVERS_PATH } });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => {
      output += chunk;
    });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  onTestFinished(() => child.kill() && exited);
  while (child.exitCode === null) {
    const socket = connect(port, host);
    if (await once(socket, 'connect').catch(() => false)) return void socket.destroy();
    await sleep(20);
  }
  throw new Error(output);
}

/** Tinyproxy, which asks for a password. Returns its address with the credentials. */
export async function proxyServer() {
  const file = join(temporaryFolder(), 'tinyproxy.conf');
  const port = await freePort(PROXY);
  writeFileSync(file, `Listen ${PROXY}\nPort ${port}\nBind ${PROXY}\nTimeout 60\nBasicAuth nachweis open.sesame\n`);
  await daemon(['tinyproxy', '-d', '-c', file], PROXY, port);
  return `http://nachweis:open%2Esesame@${PROXY}:${port}`;
}

/** A company's network: its proxy, its certificates, and servers `outside`, which note how each call came. */
export async function behindProxy() {
  const company = companyAuthority();
  const proxy = await proxyServer();
  const env = { HTTPS_PROXY: proxy, HTTP_PROXY: proxy, NODE_EXTRA_CA_CERTS: company.path('root.pem') };
  const tls = company.tls(ELSEWHERE);
  const calls = [];
  const outside = (handle, secure = true) =>
    listeningElsewhere((request, response, body) => {
      calls.push(`${request.url.split('?')[0]} ${request.socket.remoteAddress === PROXY ? 'proxied' : 'direct'}`);
      handle(request, response, body);
    }, secure && tls);
  return { company, env, tls, calls, outside };
}
