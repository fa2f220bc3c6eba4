import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sha256 } from '@/lib/base/digest';
import { isoDate } from '@/lib/base/time';
import type { Examination, Verdict } from '@/lib/lineage/commit-check';
import type { Mirror } from './mirror';
import { runProgram } from './program';
import type { TrustedKey } from './trusted-keys';

/** Git's letters. The keyring holds trusted keys alone, and SSH keys are looked up afterwards, so G and U are alike. */
const LETTERS: Record<string, Verdict> = { G: 'good', U: 'good', X: 'expired', Y: 'expired', R: 'revoked' };

export async function prepareKeyring(home: string, keys: TrustedKey[]): Promise<void> {
  await writeFile(join(home, 'signers'), '');
  for (const key of keys.filter(({ type }) => type === 'openpgp'))
    await runProgram(home, ['gpg', '--batch', '--import'], key.publicKey).catch(() => undefined);
}

async function signatureOf(
  { git }: Mirror,
  hash: string,
  home: string,
  keys: TrustedKey[],
): Promise<Omit<Examination, 'sha256'>> {
  const raw = await git('cat-file', 'commit', hash);
  if (!raw.ok) throw new Error(raw.complaint);
  const armour = /^gpgsig(?:-sha256)? (.*)/m.exec(raw.output.toString().split('\n\n')[0] ?? '')?.[1];
  if (armour === undefined) return { verdict: 'unsigned', fingerprint: null };
  if (armour.includes('SIGNED MESSAGE')) return { verdict: 'untrusted', fingerprint: null };
  // Git reports a missing program as it does a broken signature, so ask for the program first.
  await runProgram(home, armour.includes('SSH') ? ['ssh-keygen', '-l', '-f', '-'] : ['gpg', '--version']);

  const signers = `gpg.ssh.allowedSignersFile=${join(home, 'signers')}`;
  const { output } = await git('-c', signers, 'show', '--no-patch', '--format=%G?%n%GP%n%GF%n%GK', hash);
  const [letter = '', ...names] = output.toString().split('\n');
  const fingerprint = names.find(Boolean) ?? null;
  const verdict = letter === 'E' && fingerprint ? 'untrusted' : (LETTERS[letter] ?? 'bad');
  if (verdict !== 'good') return { verdict, fingerprint };
  const key = keys.find((one) => one.fingerprint === fingerprint);
  if (!key) return { verdict: 'untrusted', fingerprint };
  const today = isoDate(Date.now());
  return { verdict: key.revoked ? 'revoked' : (key.expiresOn ?? today) < today ? 'expired' : 'good', fingerprint };
}

/** The path is text from an event, so it is looked up in the commit's listing and never passed to git. */
async function fileHash({ git }: Mirror, hash: string, path: string): Promise<string | null> {
  const wanted = path.replaceAll('\\', '/').replace(/^(\.?\/)+/, '');
  const listing = await git('ls-tree', '-r', '-z', hash);
  if (!listing.ok) throw new Error(listing.complaint);
  const lines = listing.output.toString().split('\0');
  const entry = lines.find((line) => line.slice(line.indexOf('\t') + 1) === wanted);
  const blob = /^\d+ blob (\w+)/.exec(entry ?? '')?.[1];
  return blob ? sha256((await git('cat-file', 'blob', blob)).output) : null;
}

export async function examine(
  mirror: Mirror,
  hash: string,
  path: string | null,
  home: string,
  keys: TrustedKey[],
): Promise<Examination> {
  return { ...(await signatureOf(mirror, hash, home, keys)), sha256: path ? await fileHash(mirror, hash, path) : null };
}
