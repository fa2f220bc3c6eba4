import { hash, randomBytes } from 'node:crypto';

export function sha256(data: string | Uint8Array): string {
  return hash('sha256', data, 'hex');
}

const shortHash = (text: string): string => hash('sha256', text, 'base64url').slice(0, 16);

/** An id that follows from what it names: 96 bits, safe in a URL. */
export function digest(...identity: unknown[]): string {
  return shortHash(JSON.stringify(identity));
}

/** The digest of the value that this text stands for. */
export function digestOfJson(text: string): string {
  return shortHash(`[${text}]`);
}

export function randomId(): string {
  return randomBytes(8).toString('hex');
}

export function randomSecret(): string {
  return randomBytes(32).toString('base64url');
}
