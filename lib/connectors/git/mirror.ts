import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { digest } from '@/lib/base/digest';
import { type Result, runProgram, withHome } from './program';
import type { Repository } from './repositories';

export interface Mirror {
  git(...parameters: string[]): Promise<Result>;
  /** The full hash, or null if the repository has no such commit. Rejects if it could not be asked. */
  find(commit: string): Promise<string | null>;
}

export const isHash = (commit: string): boolean => /^[0-9a-f]{7,64}$/i.test(commit);

/** Credentials travel in the environment and in a private file, never on a command line. */
async function accessTo(
  { url, username }: Repository,
  secret: string | undefined,
  home: string,
  folder: string,
): Promise<Record<string, string>> {
  if (url.startsWith('http')) {
    const header = `Authorization: Basic ${Buffer.from(`${username || 'git'}:${secret}`).toString('base64')}`;
    return secret
      ? { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: `http.${url}.extraHeader`, GIT_CONFIG_VALUE_0: header }
      : {};
  }
  await writeFile(join(home, 'identity'), `${secret?.replaceAll('\r', '').trim() ?? ''}\n`, { mode: 0o600 });
  return {
    KNOWN_HOSTS: join(folder, 'known_hosts'),
    GIT_SSH_COMMAND:
      'ssh -F none -i "$HOME/identity" -o IdentitiesOnly=yes -o BatchMode=yes -o ConnectTimeout=20 -o StrictHostKeyChecking=accept-new -o "UserKnownHostsFile=\\"$KNOWN_HOSTS\\""',
  };
}

const PROBE_MS = 25_000;

/** Why the repository cannot be read, or null if it can. */
export function faultIn(repository: Repository, secret: string | undefined): Promise<string | null> {
  return withHome(async (home) => {
    const access = await accessTo(repository, secret, home, home);
    const command = ['git', 'ls-remote', '--', repository.url, 'HEAD'];
    const { ok, complaint } = await runProgram(home, command, '', access, PROBE_MS);
    const lines = complaint.split('\n').filter((line) => line && !line.startsWith('Warning: Permanently added'));
    return ok ? null : lines.slice(0, 2).join(' ').slice(0, 300) || 'git failed';
  }).catch((error: Error) => error.message);
}

/** It fetches once at most, and only for a commit that it lacks. No object is ever dropped, so a forced push loses no commit. */
export function mirrorOf(repository: Repository, secret: string | undefined, mirrors: string, home: string): Mirror {
  const folder = join(mirrors, `${digest(repository.url)}.git`);
  const git: Mirror['git'] = (...parameters) => runProgram(home, ['git', `--git-dir=${folder}`, ...parameters]);
  let fetching: Promise<void> | undefined;

  async function fetchAll(): Promise<void> {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await git('init', '--bare', '--quiet');
    const options = ['--quiet', '--no-tags', '--prune'];
    const command = ['git', `--git-dir=${folder}`, 'fetch', ...options, '--', repository.url, '+refs/*:refs/*'];
    const { ok, complaint } = await runProgram(home, command, '', await accessTo(repository, secret, home, folder));
    if (!ok) throw new Error(`${repository.name}: ${complaint.split('\n')[0]?.slice(0, 300)}`);
  }

  async function held(commit: string): Promise<string | null> {
    const hash = (await git('rev-parse', '--quiet', '--verify', `${commit}^{commit}`)).output.toString().trim();
    // A branch may be named like a hash.
    return hash.startsWith(commit.toLowerCase()) ? hash : null;
  }

  return {
    git,
    async find(commit) {
      if (!isHash(commit)) throw new Error('not a commit hash');
      const known = await held(commit);
      if (known) return known;
      fetching ??= fetchAll();
      await fetching;
      return held(commit);
    },
  };
}
