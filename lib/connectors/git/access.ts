import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { proxyFor } from '@/lib/emit/proxy';
import { runProgram } from './program';
import type { Repository } from './repositories';

type Environment = Record<string, string>;

export const isLocal = (url: string): boolean => /^(\/|file:)/.test(url);
export const knownHostsIn = (folder: string): string => join(folder, 'known_hosts');

/** Git passes over HTTP_PROXY in capitals, and knows fewer forms of NO_PROXY, so it is told what was decided. */
function proxySettings(url: URL): Environment {
  if (!proxyFor(url)) return { no_proxy: '*' };
  return { http_proxy: process.env.http_proxy || process.env.HTTP_PROXY || '' };
}

function overHttp({ url, username }: Repository, secret: string | undefined): Environment {
  // A token that was pasted often ends in a line break.
  const credentials = Buffer.from(`${username || 'git'}:${secret?.replace(/[\r\n]+$/, '')}`).toString('base64');
  return {
    ...proxySettings(new URL(url)),
    ...(secret && {
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: `http.${url}.extraHeader`,
      GIT_CONFIG_VALUE_0: `Authorization: Basic ${credentials}`,
    }),
  };
}

async function overSsh(secret: string | undefined, home: string, folder: string): Promise<Environment> {
  await writeFile(join(home, 'identity'), `${secret?.replaceAll('\r', '').trim() ?? ''}\n`, { mode: 0o600 });
  // SSH itself would say only that permission is denied.
  if (secret && !(await runProgram(home, ['ssh-keygen', '-y', '-P', '', '-f', 'identity'])).ok)
    throw new Error('SSH needs a private key without a passphrase.');
  return {
    KNOWN_HOSTS: knownHostsIn(folder),
    GIT_SSH_COMMAND:
      'ssh -F none -i "$HOME/identity" -o IdentitiesOnly=yes -o BatchMode=yes -o ConnectTimeout=20 -o StrictHostKeyChecking=accept-new -o "UserKnownHostsFile=\\"$KNOWN_HOSTS\\""',
  };
}

/** Credentials travel in the environment and in a private file, never on a command line. */
export async function accessTo(
  repository: Repository,
  secret: string | undefined,
  home: string,
  folder: string,
): Promise<Environment> {
  if (isLocal(repository.url)) return {};
  return /^https?:\/\//.test(repository.url) ? overHttp(repository, secret) : overSsh(secret, home, folder);
}
