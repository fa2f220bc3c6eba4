import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import writeExcelFile from 'write-excel-file/node';

const cellOf = (cell) => (typeof cell === 'string' ? (cell ? { value: cell } : null) : cell);

/** By sheet, its rows: each an array of cells, or one text with `|` between them. */
export const workbook = (sheets) =>
  writeExcelFile(
    Object.entries(sheets).map(([sheet, rows]) => ({
      sheet,
      data: rows.map((row) => (typeof row === 'string' ? row.split('|') : row).map(cellOf)),
    })),
  ).toBuffer();

/** The workbook as LibreOffice saves it: `xlsx`, `ods` or `xls`. */
export function savedByLibreOffice(xlsx, format) {
  const folder = mkdtempSync(join(tmpdir(), 'nachweis-office-'));
  try {
    writeFileSync(join(folder, 'register.xlsx'), xlsx);
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
    const conversion = ['--convert-to', format, '--outdir', 'saved', 'register.xlsx'];
    execFileSync('soffice', [profile, '--headless', ...conversion], { cwd: folder, stdio: 'ignore' });
    return readFileSync(join(folder, 'saved', `register.${format}`));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
