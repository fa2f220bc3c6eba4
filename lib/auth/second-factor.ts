import { Secret, TOTP } from 'otpauth';
import { putUsers, type UserRow } from '@/db/queries/auth';
import type { Transaction } from '@/db/store';
import { required } from '@/lib/base/collections';
import { readSecret, writeSecret } from '@/lib/base/secrets';

const secretName = (user: UserRow): string => `second-factor ${user.id}`;

/** A new secret, and the address that an authenticator app reads it from. */
export function offerSecondFactor(email: string): { secret: string; uri: string } {
  const totp = new TOTP({ issuer: 'Nachweis', label: email, secret: new Secret({ size: 20 }) });
  return { secret: totp.secret.base32, uri: totp.toString() };
}

/** The 30-second step that a code belongs to, or null if it is none of the present ones. */
export function stepOfCode(secret: string, code: string): number | null {
  const totp = new TOTP({ secret });
  const timestamp = Date.now();
  const drift = totp.validate({ token: code.replaceAll(' ', ''), window: 1, timestamp });
  return drift === null ? null : totp.counter({ timestamp }) + drift;
}

export async function setSecondFactor(
  tx: Transaction,
  user: UserRow,
  factor: { secret: string; step: number } | null,
): Promise<UserRow> {
  const row = { ...user, codeStep: factor?.step ?? null };
  await writeSecret(tx, secretName(user), factor?.secret);
  await putUsers(tx, [row]);
  return row;
}

/** True if the person has no second factor, or the code is right. Each code works once. */
export async function spendCode(tx: Transaction, user: UserRow, code: string): Promise<boolean> {
  if (user.codeStep === null) return true;
  const step = stepOfCode(required(await readSecret(tx, secretName(user)), 'second factor'), code);
  if (step === null || step <= user.codeStep) return false;
  await putUsers(tx, [{ ...user, codeStep: step }]);
  return true;
}
