import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { companyAuthority } from '@/lib/testing/certificates';
import { gitRepository } from '@/lib/testing/git';
import { temporaryFolder } from '@/lib/testing/installation';
import { ELSEWHERE, listeningElsewhere, PROXY, proxyServer, SERVERS_PATH } from '@/lib/testing/network';
import { faultIn, mirrorOf } from './mirror';
import { withHome } from './program';

function given() {
  const folder = temporaryFolder();
  const repository = gitRepository(folder);
  const fetches = async (settings, secret) => {
    const commit = repository.commit();
    const mirrors = join(folder, 'the mirrors');
    const find = (home) => mirrorOf({ name: 'Pipelines', ...settings }, secret, mirrors, home).find(commit);
    expect(await withHome(find)).toBe(commit);
  };
  return { folder, repository, fetches };
}

/** Git's own server, behind a password. */
function httpBackend(folder, callers) {
  return ({ url, method, headers, socket }, response, body) => {
    callers.push(socket.remoteAddress);
    if (headers.authorization !== `Basic ${Buffer.from('ci:hün:ter2').toString('base64')}`)
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    const [path, query = ''] = url.split('?');
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: folder,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: headers['git-protocol'],
      REQUEST_METHOD: method,
      PATH_INFO: path,
      QUERY_STRING: query,
      CONTENT_TYPE: headers['content-type'],
    };
    const output = execFileSync('git', ['http-backend'], { env, input: body });
    response.setHeader('content-type', /^Content-Type: (\S+)/m.exec(output)[1]);
    response.end(output.subarray(output.indexOf('\r\n\r\n') + 4));
  };
}

it('fetches over HTTPS with a password, from a server with the company’s certificate', async () => {
  const { folder, fetches } = given();
  const company = companyAuthority();
  const url = `${await listeningElsewhere(httpBackend(folder, []), company.tls(ELSEWHERE))}/pipelines`;
  const settings = { url, username: 'ci' };
  await expect(fetches(settings, 'hün:ter2')).rejects.toThrow(/certificate/);
  vi.stubEnv('GIT_SSL_CAINFO', company.path('root.pem'));
  await fetches(settings, 'hün:ter2');
  await fetches(settings, 'hün:ter2\n');
  await expect(fetches(settings, 'wrong')).rejects.toThrow(/credentials are missing or were refused/);
  expect(await faultIn(settings, undefined)).toMatch(/credentials are missing or were refused/);
});

it.each(['HTTPS_PROXY', 'HTTP_PROXY'])('git goes by %s and NO_PROXY as every other call does', async (name) => {
  const { folder, fetches } = given();
  const company = companyAuthority();
  const callers = [];
  const url = await listeningElsewhere(httpBackend(folder, callers), name === 'HTTPS_PROXY' && company.tls(ELSEWHERE));
  const proxied = async () => {
    await fetches({ url: `${url}/pipelines`, username: 'ci' }, 'hün:ter2');
    return new Set(callers.splice(0).map((address) => address === PROXY));
  };
  vi.stubEnv('GIT_SSL_CAINFO', company.path('root.pem'));
  vi.stubEnv(name, await proxyServer());
  expect(await proxied()).toEqual(new Set([true]));
  vi.stubEnv('NO_PROXY', new URL(url).host);
  expect(await proxied()).toEqual(new Set([false]));
});

/** OpenSSH's server, started for each connection. It lets in the key `deploy`. */
async function sshServer(folder) {
  const newKey = (name, passphrase = '') => {
    rmSync(join(folder, name), { force: true });
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', passphrase, '-f', join(folder, name)]);
    return readFileSync(join(folder, name), 'utf8');
  };
  newKey('host');
  // As root it needs the folder that its service would make.
  if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true });
  const settings = join(folder, 'sshd_config');
  writeFileSync(
    settings,
    `HostKey ${folder}/host\nAuthorizedKeysFile ${folder}/deploy.pub\nStrictModes no\nAuthenticationMethods publickey\nSetEnv HOME=${folder}\n`,
  );
  const sshd = execFileSync('sh', ['-c', 'command -v sshd'], { env: { PATH: SERVERS_PATH }, encoding: 'utf8' }).trim();
  const server = createServer({ pauseOnConnect: true }, (socket) =>
    spawn(sshd, ['-i', '-f', settings], { stdio: [socket, socket, 'ignore'] }).on('exit', () => socket.destroy()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { newKey, address: `ssh://${userInfo().username}@127.0.0.1:${server.address().port}` };
}

it('fetches over SSH with a pasted key, says why it cannot, and holds on to the host’s key', async () => {
  const { folder, repository, fetches } = given();
  const { newKey, address } = await sshServer(folder);
  const settings = { url: address + repository.path };
  const locked = newKey('deploy', 'a passphrase');
  await expect(fetches(settings, newKey('stranger'))).rejects.toThrow(/Permission denied/);
  expect(await faultIn(settings, locked)).toMatch(/without a passphrase/);
  const key = newKey('deploy');
  await fetches(settings, key.trim().replaceAll('\n', '\r\n'));
  newKey('host');
  await expect(fetches(settings, key)).rejects.toThrow(/host’s key has changed.*the mirrors.*known_hosts/);
});
