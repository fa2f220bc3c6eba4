import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Runs one of the independent PDF tools on these bytes. `pdfsig` exits 0 on a mismatch, so tests read what it prints. */
export function judge(bytes, tool, ...parameters) {
  const folder = mkdtempSync(join(tmpdir(), 'nachweis-pdf-'));
  writeFileSync(join(folder, 'file.pdf'), bytes);
  const { stdout, error } = spawnSync(tool, ['file.pdf', ...parameters], { cwd: folder, encoding: 'utf8' });
  rmSync(folder, { recursive: true });
  if (error) throw error;
  return stdout;
}

export const textOf = (bytes) => judge(bytes, 'pdftotext', '-raw', '-').replace(/\s+/g, ' ');
