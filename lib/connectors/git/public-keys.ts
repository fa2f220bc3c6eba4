import { runProgram, withHome } from './program';

export interface PublicKey {
  type: 'openpgp' | 'ssh';
  fingerprint: string;
  publicKey: string;
}

async function openPgpKeys(home: string, text: string): Promise<PublicKey[]> {
  const gpg = async (parameters: string[], input?: string): Promise<string> =>
    (await runProgram(home, ['gpg', '--batch', ...parameters], input)).output.toString();
  await gpg(['--import'], `${text}\n`);
  const listing = await gpg(['--with-colons', '--list-keys']);
  const keys: PublicKey[] = [];
  for (const [, fingerprint = ''] of listing.matchAll(/^pub:.*\n(?:r(?:ev|vk):.*\n)*fpr:+(\w+):/gm))
    keys.push({ type: 'openpgp', fingerprint, publicKey: await gpg(['--armor', '--export', fingerprint]) });
  return keys;
}

async function sshKeys(home: string, text: string): Promise<PublicKey[]> {
  const keys = new Map<string, PublicKey>();
  for (const publicKey of text.split(/\s*\n\s*/).filter((line) => !line.startsWith('#'))) {
    const { output } = await runProgram(home, ['ssh-keygen', '-l', '-f', '-'], `${publicKey}\n`);
    const fingerprint = /^\d+ (SHA256:\S+)/.exec(output.toString())?.[1];
    // A line that was cut short must not go missing unnoticed.
    if (!fingerprint) return [];
    keys.set(fingerprint, { type: 'ssh', fingerprint, publicKey });
  }
  return [...keys.values()];
}

/** Each key in a file, with a text of its own. None if the file cannot be read. */
export function publicKeysIn(text: string): Promise<PublicKey[]> {
  return withHome((home) => (text.includes('BEGIN PGP') ? openPgpKeys : sshKeys)(home, text));
}
