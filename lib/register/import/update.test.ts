import { expect, it } from 'vitest';
import { recordAct, SYSTEM } from '@/lib/evidence/audit-events';
import { dataset, event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { completeAndApprove } from '@/lib/testing/register';
import { activityDocuments } from '../record/documents';

const HEADER = 'Nr.;Tätigkeit;Abteilung;Zweck;Löschfrist;Auftragsverarbeiter';
const FIRST = [
  '1;Löhne;Personal;Zahlen;10 Jahre;Lohnwerk',
  '2;Termine;Vertrieb;Besuche;1 Jahr;',
  '3;Termine;Werkstatt;Reparaturen;2 Jahre;Kalenderwerk',
];

async function register() {
  const world = installation();
  const load = (rows, options = {}, header = HEADER) =>
    world.api('POST /register/imports', {
      content: Buffer.from([header, ...rows].join('\n')).toString('base64'),
      ...options,
    });
  const first = await load(FIRST);
  const [pay, sales, workshop] = first.activities.map(({ id }) => id);
  return { ...world, load, first, pay, sales, workshop, get: (id) => world.api(`GET /activities/${id}`) };
}
const outcomes = ({ activities }) => activities.map(({ id, outcome }) => [id, outcome]);

it('moved numbers make no new activities, and the preview shows what changes', async () => {
  const { load, pay, sales, workshop } = await register();
  const preview = await load([FIRST[0], '2;Neu;Recht;Prüfen;;', '3;Termine;Vertrieb;Besuche;1 Jahr;'], {
    preview: true,
  });
  expect(outcomes(preview)).toEqual([
    [pay, 'unchanged'],
    [null, 'create'],
    [sales, 'update'],
  ]);
  expect(preview.activities[2].fields.filter(({ was }) => was)).toMatchObject([
    { field: 'reference', was: ['2'], saved: ['3'] },
  ]);
  expect(preview.absent).toEqual([{ id: workshop, name: 'Termine' }]);
});

it('takes the file’s changes field by field, and keeps a person’s', async () => {
  const { api, load, get, pay } = await register();
  await api(`PATCH /activities/${pay}`, { name: 'Entgelt', retention: [{ period: '6 years' }], description: 'Typed' });
  const changed = ['1;Löhne;Personal;Zahlen und melden;8 Jahre;'];
  expect(outcomes(await load(changed))).toEqual([[pay, 'update']]);
  expect(await get(pay)).toMatchObject({
    name: 'Entgelt',
    purposes: [{ purpose: 'Zahlen und melden' }],
    retention: [{ period: 'P6Y' }],
    recipients: null,
  });
  expect(outcomes(await load(changed))).toEqual([[pay, 'kept']]);
  await load(changed, { overwrite: true });
  expect(await get(pay)).toMatchObject({ name: 'Löhne', retention: [{ period: 'P8Y' }], description: 'Typed' });
});

it('a file with other columns adds to an activity, and takes nothing away', async () => {
  const { load, get, pay } = await register();
  await load(['Löhne;Ordner 7'], {}, 'Tätigkeit;Ablage');
  await load(['Löhne;SAP;hoch'], {}, 'Tätigkeit;Software;Schutzbedarf');
  expect(await get(pay)).toMatchObject({
    retention: [{}],
    systems: [{ system: 'SAP' }],
    notes: 'Ablage: Ordner 7\nSchutzbedarf: hoch',
  });
});

it('follows a new name within the same file, and takes no other file’s activity for it', async () => {
  const { load, pay, sales } = await register();
  const renamed = ['1;Entgelt;Personal;Zahlen;10 Jahre;Lohnwerk', FIRST[1]];
  const preview = await load(renamed, { preview: true });
  expect(outcomes(preview)).toEqual([
    [pay, 'update'],
    [sales, 'unchanged'],
  ]);
  expect(preview.activities[0].fields[0].doubts).toEqual([expect.stringContaining('Löhne')]);
  expect(outcomes(await load(renamed, { preview: true, corrections: [{ place: '2', asNew: true }] }))[0]).toEqual([
    null,
    'create',
  ]);
  expect(outcomes(await load(['1;Löhne;Filiale;Zahlen;;'], { preview: true }))).toEqual([[null, 'create']]);
});

it('an approved version stays in force beside the updated draft, with what the evidence gave', async () => {
  const { api, send, load, get } = await register();
  const outputs = [dataset('staff', { tags: 'retention=6y' })];
  const [{ activityId: id }] = await send(event('COMPLETE', { purpose: 'care', outputs }));
  expect(outcomes(await load(['4;Care;;;1 Jahr;']))).toEqual([[id, 'update']]);
  await completeAndApprove(api, id);
  await load(['4;Care;;;2 Jahre;']);
  expect(await get(id)).toMatchObject({
    status: 'draft',
    approved: { version: 1 },
    retention: [{ period: 'P2Y' }, { period: 'P6Y' }],
  });
});

it('updates what release 0.1.0 imported', async () => {
  const { api, store, load, get } = await register();
  const { id } = await api('POST /activities', { name: 'Alt', reference: '9', retention: [{ period: '1 year' }] });
  const changes = [
    activityDocuments.change(id, { ...(await activityDocuments.get(store, id)).body, importKey: 'key' }),
  ];
  await store.transaction((tx) => recordAct(tx, SYSTEM, { action: 'register.import', changes }));
  await load(['10;Alt;;;2 Jahre;']);
  expect(await get(id)).toMatchObject({ reference: '10', retention: [{ period: 'P2Y' }] });
});

it('imports are undone one by one, down to an empty installation', async () => {
  const { api, load, first } = await register();
  const state = async () => ({
    records: (await api('GET /activities')).map(({ id, digest, origins }) => ({ id, digest, origins })),
    recipients: (await api('GET /catalogues/recipient')).filter(({ stated }) => stated).map(({ name }) => name),
    findings: (await api('GET /findings')).filter(({ status }) => status !== 'closed').length,
  });
  const before = await state();
  const second = await load(['1;Neu;Recht;Prüfen;;Aktenwerk', '2;Löhne;Personal;Zahlen;8 Jahre;Lohnwerk'], {
    fileName: 'neu.csv',
  });
  expect(await state()).not.toEqual(before);
  await api(`POST /register/imports/${second.id}/undo`);
  expect(await state()).toEqual(before);
  await expect(api(`POST /register/imports/${second.id}/undo`)).rejects.toMatchObject({ status: 409 });
  await api(`POST /register/imports/${first.id}/undo`);
  expect(await state()).toEqual({ records: [], recipients: [], findings: 0 });
  expect(await api('GET /register/imports')).toMatchObject([
    { fileName: 'neu.csv', created: 1, updated: 1, undone: true },
    { created: 3 },
  ]);
  expect((await load(FIRST)).activities.map(({ outcome }) => outcome)).toEqual(['create', 'create', 'create']);
});

it('an undo leaves what somebody has worked on, with the entries that it names', async () => {
  const { api, first, pay, sales } = await register();
  await api(`PATCH /activities/${pay}`, { notes: 'Checked' });
  await api('POST /assignment-rules', { namespace: '*', name: 'visit*', activityId: sales });
  expect((await api(`POST /register/imports/${first.id}/undo`)).staying.map(({ id }) => id)).toEqual([pay, sales]);
  expect(await api('GET /activities')).toHaveLength(2);
  expect((await api('GET /catalogues/recipient')).filter(({ stated }) => stated)).toMatchObject([{ name: 'Lohnwerk' }]);
});

it('a draft can be deleted until it is approved or has jobs, and stays in the past', async () => {
  const { api, send, get, pay, sales } = await register();
  const then = new Date().toISOString();
  await completeAndApprove(api, pay);
  const [{ activityId }] = await send(event('COMPLETE', { purpose: 'care' }));
  for (const id of [pay, activityId])
    await expect(api(`DELETE /activities/${id}`)).rejects.toMatchObject({ status: 409 });
  await api(`DELETE /activities/${sales}`);
  await expect(get(sales)).rejects.toMatchObject({ status: 404 });
  expect(await api(`GET /activities/${sales}?asOf=${then}`)).toMatchObject({ name: 'Termine' });
});
