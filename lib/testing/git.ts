import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** A real repository, with real OpenPGP and SSH keys to sign in it. `home` is an empty folder. */
export function gitRepository(home) {
  const path = join(home, 'pipelines');
  const env = { PATH: process.env.PATH, HOME: home, GNUPGHOME: home, GIT_CONFIG_NOSYSTEM: '1' };
  const run = (program, parameters, options = {}) =>
    execFileSync(program, parameters, { env, encoding: 'utf8', stdio: 'pipe', ...options }).trim();
  const git = (parameters, options = {}) =>
    run('git', ['-C', path, '-c', 'user.name=Author', '-c', 'user.email=author@example.com', ...parameters], options);
  const gpg = (...parameters) => run('gpg', ['--batch', '--passphrase', '', ...parameters]);
  run('git', ['init', '--quiet', path]);
  let made = 0;

  return {
    path,
    git,
    close: () => run('gpgconf', ['--kill', 'all']),
    sshKey() {
      const file = join(home, `key${made++}`);
      run('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', file]);
      return {
        settings: ['gpg.format=ssh', `user.signingkey=${file}`],
        publicKey: () => readFileSync(`${file}.pub`, 'utf8'),
      };
    },
    /** An expired key was made, and signs, in 2020. */
    pgpKey({ expired = false } = {}) {
      const email = `key${made++}@example.com`;
      const clock = expired ? ['--faked-system-time', '20200101T000000!'] : [];
      gpg(...clock, '--quick-generate-key', email, 'ed25519', 'sign', '30d');
      const fingerprint = /^fpr:+(\w+)/m.exec(gpg('--with-colons', '--list-keys', email))[1];
      const program = join(home, `gpg-${fingerprint}`);
      writeFileSync(program, `#!/bin/sh\nexec gpg ${clock.join(' ')} "$@"\n`, { mode: 0o700 });
      const revocation = readFileSync(join(home, 'openpgp-revocs.d', `${fingerprint}.rev`), 'utf8').replace(
        ':-----',
        '-----',
      );
      return {
        settings: [`gpg.program=${program}`, `user.signingkey=${fingerprint}`],
        publicKey: () => gpg('--armor', '--export', fingerprint),
        revoke: () => run('gpg', ['--batch', '--import'], { input: revocation }),
      };
    },
    allPgpKeys: () => gpg('--armor', '--export'),
    commit(key, content = 'steps: 1\n') {
      writeFileSync(join(path, 'job.yaml'), content);
      git(['add', '.']);
      git([
        ...(key?.settings ?? []).flatMap((setting) => ['-c', setting]),
        'commit',
        '--allow-empty',
        ...(key ? ['-S'] : []),
        '-m',
        `Change ${made++}`,
      ]);
      return git(['rev-parse', 'HEAD']);
    },
    /** The same commit with another message, so that its signature no longer fits. */
    forge(commit) {
      const forged = git(['hash-object', '-t', 'commit', '-w', '--stdin'], {
        input: `${git(['cat-file', 'commit', commit])} forged\n`,
      });
      git(['branch', `forged${made++}`, forged]);
      return forged;
    },
  };
}
