import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { HttpError } from '@/lib/base/http-error';
import { SYSTEM } from '@/lib/evidence/audit-events';
import { translators } from '@/lib/language/translate';
import { exported } from '@/lib/testing/exports';
import { damagedBytes, damagedJson, fuzzing } from '@/lib/testing/fuzz';
import { installation } from '@/lib/testing/installation';
import { CONTROLLER } from '@/lib/testing/register';
import { planImport } from './plan-import';
import { readRegisterFile } from './read-file';
import { readSpreadsheet } from './read-sheets';

it('a damaged register file is read, or refused with a cause', async () => {
  const world = installation();
  await world.api('POST /entities', CONTROLLER);
  await world.api('POST /templates/payroll/activities');
  const xlsx = await exported(world, { format: 'xlsx' });
  const json = await exported(world, { format: 'json' });
  const csv = Buffer.from(
    'Nr.;Name;Zweck;Rechtsgrundlage;Drittland;Einführung\n1;"Löhne; alt";Abrechnung;Art. 6 I b;USA (SCC);30.11.2021\n2;B;;;nein;44530\n',
  );
  const parts = unzipSync(xlsx);
  const inside = fc
    .constantFrom(...Object.keys(parts))
    .chain((name) => damagedBytes(parts[name]).map((bytes) => Buffer.from(zipSync({ ...parts, [name]: bytes }))));
  const files = fc.oneof(
    damagedBytes(csv),
    damagedBytes(xlsx),
    inside,
    damagedJson(JSON.parse(json)).map((value) => Buffer.from(JSON.stringify(value))),
  );
  await fc.assert(
    fc.asyncProperty(files, async (bytes) => {
      const outcome = await readRegisterFile(bytes, { language: 'en' })
        .then(({ bundle }) =>
          planImport(world.store, SYSTEM, bundle, { overwrite: true, preview: true }, translators.en),
        )
        .catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(HttpError);
    }),
    { ...fuzzing(300), endOnFailure: true },
  );
});

it('refuses a workbook in which a sheet’s cells are missing', async () => {
  const parts = unzipSync(await exported(installation(), { format: 'xlsx' }));
  const links = 'xl/_rels/workbook.xml.rels';
  parts[links] = Buffer.from(Buffer.from(parts[links]).toString().replace('/worksheet"', '/damaged"'));
  await expect(readRegisterFile(Buffer.from(zipSync(parts)), { language: 'en' })).rejects.toThrow(
    /cells of the sheet .* missing/,
  );
});

it('passes over a tab that holds only a chart', async () => {
  const plain = await exported(installation(), { format: 'xlsx' });
  const parts = { ...unzipSync(plain), 'xl/chartsheets/sheet1.xml': Buffer.from('<chartsheet/>') };
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships/chartsheet';
  for (const [part, end, added] of [
    ['xl/workbook.xml', '</sheets>', '<sheet name="Chart" sheetId="99" r:id="rId99"/>'],
    [
      'xl/_rels/workbook.xml.rels',
      '</Relationships>',
      `<Relationship Id="rId99" Type="${type}" Target="chartsheets/sheet1.xml"/>`,
    ],
  ])
    parts[part] = Buffer.from(
      Buffer.from(parts[part])
        .toString()
        .replace(end, added + end),
    );
  expect(Buffer.from(parts['xl/workbook.xml']).toString()).toContain('"Chart"');
  expect(await readSpreadsheet(Buffer.from(zipSync(parts)))).toEqual(await readSpreadsheet(plain));
});
