import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readValue, selectSecretNames, writeValue } from '@/db/queries/installation';
import type { Reader, Transaction } from '@/db/store';
import { randomId, randomSecret } from './digest';
import { HttpError } from './http-error';
import { dataFolder } from './installation';

// Credentials and private keys are kept under AES-256-GCM, and never in the log.

const NONCE = 12;
const TAG = 16;

export const keyFileIn = (folder: string): string => join(folder, 'secret.key');

/** NACHWEIS_SECRET, or else a file that the data folder gets on first use. */
export function masterSecret(): string {
  if (process.env.NACHWEIS_SECRET) return process.env.NACHWEIS_SECRET;
  const file = keyFileIn(dataFolder());
  if (!existsSync(/* turbopackIgnore: true */ file)) {
    // Linked into place whole, so that of two processes one wins and neither reads half a key.
    const draft = `${file}.${randomId()}`;
    mkdirSync(dataFolder(), { recursive: true, mode: 0o700 });
    writeFileSync(draft, randomSecret(), { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(/* turbopackIgnore: true */ file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(/* turbopackIgnore: true */ file, 'utf8').trim();
}

export function derivedKey(purpose: string): Buffer {
  return Buffer.from(hkdfSync('sha256', masterSecret(), 'nachweis', purpose, 32));
}

export function writeSecret(tx: Transaction, name: string, value: string | undefined): Promise<void> {
  if (value === undefined) return writeValue(tx, `secret:${name}`, undefined);
  const nonce = randomBytes(NONCE);
  const cipher = createCipheriv('aes-256-gcm', derivedKey(`secret ${name}`), nonce);
  return writeValue(
    tx,
    `secret:${name}`,
    Buffer.concat([nonce, cipher.update(value), cipher.final(), cipher.getAuthTag()]).toString('base64'),
  );
}

export async function readSecret(db: Reader, name: string): Promise<string | undefined> {
  const stored = await readValue(db, `secret:${name}`);
  if (stored === undefined) return undefined;
  const bytes = Buffer.from(stored, 'base64');
  const decipher = createDecipheriv('aes-256-gcm', derivedKey(`secret ${name}`), bytes.subarray(0, NONCE)).setAuthTag(
    bytes.subarray(-TAG),
  );
  try {
    return Buffer.concat([decipher.update(bytes.subarray(NONCE, -TAG)), decipher.final()]).toString();
  } catch {
    throw new HttpError(409, 'refusal.other-secret');
  }
}

/** Throws unless this process has the secret that the stored credentials and keys were written with. */
export async function checkSecret(db: Reader): Promise<void> {
  const readings = await Promise.allSettled((await selectSecretNames(db)).map((name) => readSecret(db, name)));
  if (readings.length > 0 && readings.every((one) => one.status === 'rejected' && one.reason instanceof HttpError))
    throw new Error(
      'NACHWEIS_SECRET is not the one that this data was stored with. Every server needs the same; on SQLite it is by default the content of secret.key.',
    );
}
