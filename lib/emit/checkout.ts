import { execFile } from 'node:child_process';

export interface Checkout {
  commit: string;
  /** Whether the commit carries a signature. The server can check whose. */
  signed?: boolean;
  repository?: string;
  dirty?: boolean;
}

function git(...parameters: string[]): Promise<string | undefined> {
  return new Promise((resolve) =>
    execFile('git', parameters, { timeout: 3000 }, (error, output) => resolve(error ? undefined : output.trim())),
  );
}

/** The commit of the working folder. Undefined outside a repository, or without git. */
export async function currentCheckout(): Promise<Checkout | undefined> {
  const commit = await git('rev-parse', '--verify', 'HEAD');
  if (!commit) return undefined;
  const [raw, remote, changes] = await Promise.all([
    git('cat-file', 'commit', commit),
    git('remote', 'get-url', 'origin'),
    git('--no-optional-locks', 'status', '--porcelain', '--untracked-files=no'),
  ]);
  const repository = remote?.replace(/^(\w+:\/\/)[^/]*@/, '$1').replace(/^[^/@]+@([^:/]+):/, 'ssh://$1/');
  return {
    commit,
    repository,
    signed: raw === undefined ? undefined : /^gpgsig/m.test(raw.split('\n\n')[0] ?? ''),
    dirty: changes === undefined ? undefined : changes !== '',
  };
}
