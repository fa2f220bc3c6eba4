import { readFile } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import { ENCODINGS, type Encoding } from '@/lib/base/encodings';
import { COMMAND_LINE } from '@/lib/evidence/audit-events';
import { importRegister } from '@/lib/register/import/import-register';
import { locally, print, warn } from './local';

export function importRegisterCommand(program: Command): void {
  program
    .command('import-register')
    .description(
      'make drafts of an XLSX or CSV register, or of a Nachweis export; the app lets you correct the column mapping',
    )
    .argument('<file>')
    .option('--preview', 'say what would happen, and change nothing', false)
    .option('--overwrite', 'take the file’s values even where somebody has worked on the activity since', false)
    .option('--sheet <name>', 'the sheet to read')
    .addOption(new Option('--encoding <name>', 'of a CSV; by default UTF-8, else Windows-1252').choices(ENCODINGS))
    .action((file: string, options: { preview: boolean; overwrite: boolean; sheet?: string; encoding?: Encoding }) =>
      locally(async (store) => {
        const report = await importRegister(store, COMMAND_LINE, await readFile(file), { ...options, language: 'en' });
        const { layout, activities, skipped, unread } = report;
        if (layout.encoding === 'windows-1252' && !options.encoding)
          warn(`${file}: not UTF-8, so read as Windows-1252; --encoding names another`);
        for (const { heading, target } of layout.columns) print(`column\t${heading}\t${target}`);
        for (const { outcome, name, missing } of activities)
          print(`${outcome}\t${name}\t${missing.length > 0 ? `missing: ${missing.join(', ')}` : 'complete'}`);
        for (const { place, cause } of skipped) warn(`${file}: row ${place}: ${cause}`);
        for (const { place, text } of unread)
          warn(`${file}: row ${place}: not understood, and kept as a note: ${text}`);
        if (skipped.length > 0) process.exitCode = 1;
      }),
    );
}
