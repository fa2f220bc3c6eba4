import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import { ENCODINGS, type Encoding } from '@/lib/base/encodings';
import { COMMAND_LINE } from '@/lib/evidence/audit-events';
import { importRegister } from '@/lib/register/import/import-register';
import { locally, print, warn } from './local';

interface Options {
  preview: boolean;
  overwrite: boolean;
  organisation: boolean;
  sheet?: string;
  encoding?: Encoding;
}

export function importRegisterCommand(program: Command): void {
  program
    .command('import-register')
    .description(
      'make or update drafts from an XLSX, ODS, XLS or CSV register, or a Nachweis export; the app lets you correct and undo it',
    )
    .argument('<file>')
    .option('--preview', 'say what would happen, and change nothing', false)
    .option('--overwrite', 'take the file’s values even where somebody has changed a field since', false)
    .option('--organisation', 'save the controller’s and the DPO’s details that the file gives', false)
    .option('--sheet <name>', 'the sheet to read')
    .addOption(new Option('--encoding <name>', 'of a CSV; by default UTF-8, else Windows-1252').choices(ENCODINGS))
    .action((file: string, { organisation: takesOrganisation, ...options }: Options) =>
      locally(async (store) => {
        const bytes = await readFile(file);
        const request = { ...options, language: 'en', fileName: basename(file) } as const;
        const preview = await importRegister(store, COMMAND_LINE, bytes, { ...request, preview: true });
        const organisation = (takesOrganisation && preview.organisation) || undefined;
        const report = options.preview
          ? preview
          : await importRegister(store, COMMAND_LINE, bytes, { ...request, organisation });
        const { layout, activities, skipped } = report;
        if (layout.encoding === 'windows-1252' && !options.encoding)
          warn(`${file}: not UTF-8, so read as Windows-1252; --encoding names another`);
        for (const { heading, target } of layout.columns) print(`column\t${heading}\t${target}`);
        for (const { outcome, name, missing } of activities)
          print(`${outcome}\t${name}\t${missing.length > 0 ? `missing: ${missing.join(', ')}` : 'complete'}`);
        for (const { place, cause } of skipped) warn(`${file}: row ${place}: ${cause}`);
        for (const { place, fields } of preview.activities)
          for (const { label, doubts } of fields)
            for (const doubt of doubts) warn(`${file}: row ${place}: ${label}: ${doubt}`);
        if (layout.otherSheets.length > 0)
          warn(`${file}: not read as activities: ${layout.otherSheets.join(', ')}; --sheet reads one`);
        if (preview.organisation && !organisation)
          warn(`${file}: it has details of ${preview.organisation.name}; --organisation saves them`);
        if (skipped.length > 0) process.exitCode = 1;
      }),
    );
}
