import { sha256 } from '@/lib/base/digest';

/** The first half of the bytes' SHA-256, so anyone holding them can work it out. Outside production, the environment's name goes first. */
export function eventId(bytes: Buffer, environment: string | null): string {
  return sha256(environment ? Buffer.concat([Buffer.from(`${environment}\n`), bytes]) : bytes).slice(0, 32);
}
