import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@/lib/testing/installation';

/** A copy of a folder of migrations, with one more. */
export function laterRelease(migrations: string, statement: string): string {
  const folder = temporaryFolder();
  cpSync(migrations, folder, { recursive: true });
  const file = join(folder, 'meta/_journal.json');
  const journal = JSON.parse(readFileSync(file, 'utf8'));
  journal.entries.push({ tag: 'later', when: 0 });
  writeFileSync(file, JSON.stringify(journal));
  writeFileSync(join(folder, 'later.sql'), statement);
  return folder;
}
