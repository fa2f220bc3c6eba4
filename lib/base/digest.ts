import { hash, randomBytes } from 'node:crypto';

export function sha256(data: string | Uint8Array): string {
  return hash('sha256', data, 'hex');
}

/** An id that follows from what it names: 96 bits, safe in a URL. */
export function digest(...identity: unknown[]): string {
  return hash('sha256', JSON.stringify(identity), 'base64url').slice(0, 16);
}

export function randomId(): string {
  return randomBytes(8).toString('hex');
}

export function randomSecret(): string {
  return randomBytes(32).toString('base64url');
}
