import { expect, it } from 'vitest';
import { workbook } from '@/lib/testing/spreadsheets';
import { readRegisterFile } from '../read-file';

const read = async (bytes) => (await readRegisterFile(bytes, { language: 'en' })).bundle.activities;
const activityWith = async (heading, cell) => (await read(Buffer.from(`Name;Zweck;${heading}\nA;B;"${cell}"`)))[0];

it.each([
  ['Wolke GmbH (AVV vom 01.02.2024)', '2024-02-01', 0],
  ['Wolke GmbH, Vertrag vom 3. Mai 2021', '2021-05-03', 0],
  ['Wolke GmbH, AVV fehlt', null, 0],
  ['Wolke GmbH (AVV versendet am 01.02.2024)', null, 1],
  ['Wolke GmbH (AVV bis 31.12.2022)', null, 1],
  ['Wolke GmbH (DPA signed 03/04/2021)', null, 1],
])('the processor %s signed on %s', async (cell, contractSignedOn, doubts) => {
  const activity = await activityWith('Auftragsverarbeiter', cell);
  expect([activity.processors, activity.doubts.length]).toMatchObject([
    [{ name: 'Wolke GmbH', contractSignedOn }],
    doubts,
  ]);
});

it('only an assessment that was made is one', async () => {
  const made = ['ja, durchgeführt am 14.06.2022', '14.06.2022', 'Réalisée', 'Complete'];
  const others = [
    'ja',
    'À réaliser',
    'Termin 15.03.2027',
    'begonnen 01.10.2026',
    'Schwellwertanalyse durchgeführt',
    'nicht abgeschlossen',
  ];
  const activities = await Promise.all([...made, ...others].map((cell) => activityWith('DSFA', cell)));
  expect(activities.flatMap(({ record }) => record.assessment ?? [])).toEqual(made);
});

it.each([
  [
    'Rolle',
    'gemeinsam verantwortlich mit Netz Ltd.',
    { record: { role: 'controller', jointControllers: [{ name: 'Netz Ltd.' }] } },
  ],
  ['Empfänger', 's. o.', { record: { notes: 'Empfänger: s. o.' }, doubts: [{ field: 'recipients' }] }],
  ['Datenarten', 'Name, Krankheitstage', { doubts: [{ field: 'specialCategories' }] }],
])('reads %s: %s', async (heading, cell, expected) =>
  expect(await activityWith(heading, cell)).toMatchObject(expected),
);

it('an answer that is merged across two columns holds for both activities', async () => {
  const rows = [
    'Tätigkeit|Labor|Station',
    'Zweck|Befunde|Pflege',
    'Löschfrist|1 Jahr|2 Jahre',
    ['Betroffene', { value: 'Patienten', columnSpan: 2 }, null],
  ];
  expect((await read(await workbook({ Blatt: rows }))).map(({ record }) => record.subjects)).toEqual(
    Array(2).fill([{ subject: 'Patienten' }]),
  );
});
