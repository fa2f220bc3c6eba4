import type { Check } from '@/lib/export/verifying/report';
import { gather, reportOf } from '@/lib/export/verifying/report';
import { translators } from '@/lib/language/translate';
import { print, printable, warn } from './local';

const MARKS = { holds: 'ok  ', open: 'note', fails: 'FAIL' };

/** Prints the checks, a fault on stderr, and sets the exit status. */
export async function printChecks(work: (checks: Check[]) => Promise<unknown>): Promise<boolean> {
  const { verified, checks } = reportOf(await gather(work), translators.en);
  for (const { result, text } of checks) (result === 'fails' ? warn : print)(`${MARKS[result]} ${printable(text)}`);
  if (!verified) process.exitCode = 1;
  return verified;
}
