import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { digest } from '@/lib/base/digest';
import { accessTo, knownHostsIn } from './access';
import { type Result, runProgram, withHome } from './program';
import type { Repository } from './repositories';

export interface Mirror {
  git(...parameters: string[]): Promise<Result>;
  /** The full hash, or null if the repository has no such commit. Rejects if it could not be asked. */
  find(commit: string): Promise<string | null>;
}

export const isHash = (commit: string): boolean => /^[0-9a-f]{7,64}$/i.test(commit);

function causeIn(complaint: string, folder: string): string {
  if (complaint.includes('REMOTE HOST IDENTIFICATION HAS CHANGED'))
    return `The host’s key has changed. If that is expected, delete ${knownHostsIn(folder)}.`;
  if (complaint.includes('terminal prompts disabled')) return 'The credentials are missing or were refused.';
  const lines = complaint.split(/[\r\n]+/).filter((line) => line && !line.startsWith('Warning: Permanently added'));
  return lines.slice(0, 2).join(' ').slice(0, 300) || 'git failed';
}

const PROBE_MS = 25_000;

/** Why the repository cannot be read, or null if it can. */
export function faultIn(repository: Repository, secret: string | undefined): Promise<string | null> {
  return withHome(async (home) => {
    const access = await accessTo(repository, secret, home, home);
    const command = ['git', 'ls-remote', '--', repository.url, 'HEAD'];
    const { ok, complaint } = await runProgram(home, command, '', access, PROBE_MS);
    return ok ? null : causeIn(complaint, home);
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
    if (!ok) throw new Error(causeIn(complaint, folder));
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
      fetching ??= fetchAll().catch(({ message }) => Promise.reject(new Error(`${repository.name}: ${message}`)));
      await fetching;
      return held(commit);
    },
  };
}
