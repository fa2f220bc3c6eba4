import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const TIMEOUT_MS = 5 * 60_000;

export interface Result {
  ok: boolean;
  output: Buffer;
  complaint: string;
}

/**
 * Runs git, gpg or ssh-keygen with no shell and none of the machine's own settings. `home` is a folder of ours.
 * Rejects if the program is missing or was stopped: that says nothing about a commit.
 */
export function runProgram(
  home: string,
  [program = '', ...parameters]: string[],
  input: string = '',
  env: Record<string, string> = {},
  timeout: number = TIMEOUT_MS,
): Promise<Result> {
  const passed = Object.entries(process.env).filter(([name]) =>
    /^(PATH|SystemRoot|(https?|no)_proxy|GIT_SSL_CAINFO|SSL_CERT_(FILE|DIR))$/i.test(name),
  );
  const settings = {
    HOME: home,
    GNUPGHOME: home,
    LC_ALL: 'C',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_ALLOW_PROTOCOL: 'file:http:https:ssh',
  };
  const options = {
    cwd: home,
    env: { ...Object.fromEntries(passed), ...settings, ...env } as unknown as NodeJS.ProcessEnv,
    timeout,
    maxBuffer: 2 ** 27,
    encoding: 'buffer' as const,
  };
  return new Promise((resolve, reject) => {
    const child = execFile(/* turbopackIgnore: true */ program, parameters, options, (error, output, complaint) => {
      if (error && typeof error.code !== 'number')
        reject(new Error(error.code === 'ENOENT' ? `${program} is not installed` : `${program} did not finish`));
      else resolve({ ok: !error, output, complaint: complaint.toString().trim() });
    });
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** A private folder that is gone when the work is done. */
export async function withHome<T>(work: (home: string) => Promise<T>): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), 'nachweis-git-'));
  await writeFile(join(home, 'gpg.conf'), 'no-autostart\nno-auto-key-retrieve\n');
  // A repository given by path usually belongs to another user. It is only ever fetched from.
  await writeFile(
    join(home, '.gitconfig'),
    '[safe]\ndirectory = *\n[gc]\nauto = 0\n[maintenance]\nauto = false\n[http]\nlowSpeedLimit = 1\nlowSpeedTime = 30\n',
  );
  return work(home).finally(() => rm(home, { recursive: true, force: true }));
}
