import fc from 'fast-check';
import { expect, it } from 'vitest';
import { recordAct, SYSTEM } from '@/lib/evidence/audit-events';
import { translators } from '@/lib/language/translate';
import { dataset, event, WAREHOUSE } from '@/lib/testing/events';
import { fuzzing } from '@/lib/testing/fuzz';
import { installation } from '@/lib/testing/installation';
import { CONTROLLER, completeAndApprove } from '@/lib/testing/register';
import { editionsOf } from './activities/edition';
import { assembleRegister } from './activities/load-register';
import { entryChange, valuesOfEntry } from './catalogues/entry-change';
import { activityDocuments } from './record/documents';
import { formOf, lineText } from './record/form';

const SENSITIVE = dataset('staff', { tags: 'subject_type=employee data_category=health residency=us retention=6y' });
const WORD = /typed\d+x/g;

/** By activity, the lines that a reader sees: of the version in force, and of the newest text. */
async function shown({ store }) {
  const { activityViews, context } = await assembleRegister(store);
  const linesOf = (edition) =>
    Object.values(formOf(edition, translators.en)).flatMap((rows) => rows.flatMap(({ lines }) => lines));
  return activityViews.map((view) => {
    const editions = editionsOf(view, context.catalogue).map(linesOf);
    return { ...view.activity, lines: editions.flat(), newest: editions.at(-1) };
  });
}
const wordsIn = (lines) => lines.flatMap((line) => lineText(line).match(WORD) ?? []);

/** Entries that collide with those of other activities, and with what the evidence proposes. */
const ENTRIES = {
  purposes: (word) => ({ purpose: 'care', legalBasis: 'legal-obligation', basisDetail: word }),
  data: (word) => ({ category: 'health', subjects: [word] }),
  specialCategories: (word) => ({ special: 'health', condition: 'b', detail: word }),
  transfers: (word) => ({ country: 'US', mechanism: 'standard-clauses', detail: word }),
  retention: (word) => ({ period: 'P6Y', category: 'health', reason: word }),
  measures: (word) => ({ measure: 'logging', detail: word }),
  jointControllers: (word) => ({ name: 'Partner', contact: word }),
};
const step =
  (name, body) =>
  ({ api, one }) =>
    api(`POST /activities/${one.id}/${name}`, body);

/** An operation joins the property with one entry here. `type` gives a word that must never vanish. */
const OPERATIONS = {
  declare: ({ api, type, pick }) => {
    const sections = Object.entries(ENTRIES).filter(() => pick([true, true, false]));
    const entries = Object.fromEntries(sections.map(([section, entry]) => [section, [entry(type())]]));
    return api('POST /activities', { ...entries, name: type(), reference: type(), description: type() });
  },
  describe: ({ api, one, type, pick }) => {
    const field = pick(['reference', 'description', 'department', 'assessment', 'notes']);
    return api(`PATCH /activities/${one.id}`, { [field]: `${one[field] ?? ''} ${type()}` });
  },
  addEntry: ({ api, one, type, pick }) => {
    const [section, entry] = pick(Object.entries(ENTRIES));
    return api(`PATCH /activities/${one.id}`, { [section]: [...(one[section] ?? []), entry(type())] });
  },
  completeEntry: ({ api, one, type, pick }) => {
    const section = pick(['specialCategories', 'transfers']);
    const entries = one[section]?.map((entry) => ({ ...entry, detail: entry.detail ?? type() }));
    return api(`PATCH /activities/${one.id}`, { [section]: entries });
  },
  report: ({ send, pick, fresh }) =>
    send(
      event('COMPLETE', { job: `job${fresh()}`, run: fresh(), purpose: pick(['care', 'pay']), outputs: [SENSITIVE] }),
    ),
  takeEvidence: step('evidence', { decision: 'take' }),
  approve: ({ api, one }) => completeAndApprove(api, one.id),
  retire: step('retire', { reason: 'Over' }),
  redraft: ({ api, all, pick }) =>
    step('redraft')({
      api,
      one: pick(all.filter(({ status }) => status === 'retired' || status === 'approved')) ?? all[0],
    }),
  merge: ({ api, one, all, pick }) =>
    api(`POST /activities/${one.id}/merge`, {
      otherId: pick(all.filter((other) => other !== one))?.id,
      take: pick([[], ['name', 'reference', 'assessment']]),
    }),
  undoMerge: ({ api, all, pick }) => api(`POST /activities/${pick(all.filter(({ merges }) => merges[0]))?.id}/unmerge`),
  split: async ({ api, one, type, pick }) =>
    api(`POST /activities/${one.id}/split`, {
      name: type(),
      ...pick([
        { purposes: [one.purposes[0]?.purpose] },
        { jobIds: [(await api('GET /jobs')).find(({ activityId }) => activityId === one.id)?.id] },
      ]),
    }),
  // It drops its own draft, and must not drop what that has taken in.
  discard: async ({ api, one, giveUp }) => {
    const inForce = wordsIn(one.lines.filter((line) => !one.newest.includes(line)));
    await api(`POST /activities/${one.id}/discard`);
    giveUp(
      wordsIn(one.newest).filter((word) => !inForce.includes(word)),
      one,
    );
  },
  addRecipient: async ({ api, one, type, fresh }) => {
    const { id } = await api('POST /catalogues/recipient', { name: `Recipient ${fresh()}`, contract: type() });
    await api(`PATCH /activities/${one.id}`, { recipients: [...(one.recipients ?? []), { recipient: id }] });
  },
  renameRecipient: async ({ api, pick, fresh }) => {
    const { id, contract } = pick((await api('GET /catalogues/recipient')).filter(({ stated }) => stated)) ?? {};
    await api(`PUT /catalogues/recipient/${id}`, { name: `Recipient ${fresh()}`, contract });
  },
  clearRecipients: async ({ api, one, giveUp }) => {
    const entries = (await api('GET /catalogues/recipient')).filter(({ id }) =>
      one.recipients?.some(({ recipient }) => recipient === id),
    );
    await api(`PATCH /activities/${one.id}`, { recipients: [] });
    giveUp(entries.flatMap(({ contract }) => contract.match(WORD)));
    for (const { id } of entries) await api(`DELETE /catalogues/recipient/${id}`);
  },
  mergeRecipients: async ({ api }) => {
    const entries = (await api('GET /catalogues/recipient')).filter(({ stated }) => stated);
    await api('POST /catalogues/recipient/merge', { term: entries[0]?.id, into: entries[1]?.id });
  },
  // Whichever activity the file is taken to mean, and undone or not, it keeps what was typed here.
  importFile: async ({ api, one, pick, fresh }) => {
    const csv = `Name;Number;Description;Third countries;Retention;Notes\n"${one.name}";${fresh()};Imported;India;1 year;Read`;
    const { id } = await api('POST /register/imports', { content: Buffer.from(csv).toString('base64') });
    if (pick([true, false])) await api(`POST /register/imports/${id}/undo`);
  },
  review: ({ api, one, type }) => api(`POST /activities/${one.id}/review`, { comment: type() }),
  declareFlow: ({ api, type, pick }) =>
    api('POST /declarations/flows', {
      name: pick(['sync', 'copy']),
      from: 's3://a/b',
      to: 's3://a/c',
      purpose: type(),
    }),
};
const OFTEN = ['addEntry', 'addEntry', 'completeEntry', 'merge', 'merge', 'approve', 'split', 'addRecipient'];
/** What others build on, and those that chance would seldom get to. */
const OPENING =
  'declare:0 declare:1 report:0 report:1 addRecipient:0 addRecipient:1 mergeRecipients:4 merge:0 undoMerge:0 review:0 importFile:0 approve:0 redraft:0 discard:0'
    .split(' ')
    .map((one) => [one.split(':')[0], Number(one.split(':')[1])]);
const operation = fc.tuple(
  fc.noBias(fc.constantFrom(...Object.keys(OPERATIONS), ...OFTEN)),
  fc.noBias(fc.nat(999_999)),
);

it('nothing that a person typed is lost, shown as an id, or passed off as evidence', async () => {
  const done = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(operation, { minLength: 40, maxLength: 40 }), async (operations) => {
      const world = installation();
      await world.api('POST /entities', CONTROLLER);
      /** By word: the activity whose draft it was typed into. */
      const typed = new Map();
      let count = 0;
      let all = [];
      for (const [name, seed] of [...OPENING, ...operations]) {
        let rest = seed;
        const pick = (list) => {
          const index = rest % list.length;
          rest = Math.floor(rest / (list.length || 1));
          return list[index];
        };
        const one = pick(all);
        const words = [];
        const fresh = () => ++count;
        const type = () => words[words.push(`typed${fresh()}x`) - 1];
        const giveUp = (given, draft) => {
          const takenIn = (word) => draft?.merges.some(({ id }) => id === typed.get(word));
          for (const word of given) if (!takenIn(word)) typed.delete(word);
        };
        try {
          await OPERATIONS[name]({ ...world, all, one, pick, fresh, type, giveUp });
          for (const word of words) typed.set(word, ['describe', 'addEntry', 'review'].includes(name) ? one.id : null);
          done.add(name);
        } catch (error) {
          if (!(error.status < 500)) throw error;
        }
        all = await shown(world);
        const lines = all.flatMap((activity) => activity.lines);
        const visible = new Set(wordsIn(lines));
        expect(
          [...typed.keys()].filter((word) => !visible.has(word)),
          name,
        ).toEqual([]);
        expect(
          lines.filter(({ title }) => /^[0-9a-f]{16}$/.test(title)),
          name,
        ).toEqual([]);
        expect(
          wordsIn(
            lines.filter(({ origin, title }) => origin?.kind === 'evidenced' && !origin.amended && !title.match(WORD)),
          ),
          name,
        ).toEqual([]);
      }
    }),
    { ...fuzzing(4), endOnFailure: true },
  );
  expect([...done].sort()).toEqual(Object.keys(OPERATIONS).sort());
});

it.each([
  ['now', false],
  ['with release 0.1.0, which kept their origin', true],
])('both halves of a split keep the values typed into evidenced entries %s', async (_, released) => {
  const { api, send, store } = installation();
  const [{ activityId: id }] = await send(
    ...['a', 'b'].map((job, run) => event('COMPLETE', { job, run, purpose: 'care', outputs: [SENSITIVE] })),
  );
  const { origins } = await api(`GET /activities/${id}`);
  const typed = {
    specialCategories: [{ special: 'health', condition: 'b' }],
    transfers: [{ country: 'US', mechanism: 'standard-clauses' }],
  };
  await api(`PATCH /activities/${id}`, { ...typed, retention: [] });
  const { body } = await activityDocuments.get(store, id);
  const changes = [activityDocuments.change(id, { ...body, origins: { ...body.origins, ...origins } })];
  if (released) await store.transaction((tx) => recordAct(tx, SYSTEM, { action: 'activity.edit', changes }));

  await api(`POST /activities/${id}/split`, { name: 'Half', jobIds: [(await api('GET /jobs'))[0].id] });
  const half = { ...typed, retention: [], gaps: [{ code: 'legal-basis-missing' }] };
  const halves = await api('GET /activities');
  expect(halves).toMatchObject([half, half]);
  for (const { origins } of halves)
    expect(origins['transfers/US/']).toMatchObject(released ? { amended: true } : { kind: 'declared', by: 'Admin' });
});

async function draftWithoutItsRecipient() {
  const world = installation();
  const entry = await world.api('POST /catalogues/recipient', { name: 'Tax adviser' });
  const { id } = await world.api('POST /activities', { name: 'Payroll', recipients: [{ recipient: entry.id }] });
  await completeAndApprove(world.api, id);
  await world.api(`PATCH /activities/${id}`, { recipients: [] });
  return { ...world, id, entry };
}

it('a catalogue entry stays while the version in force names it', async () => {
  const { api, id, entry } = await draftWithoutItsRecipient();
  await expect(api(`DELETE /catalogues/recipient/${entry.id}`)).rejects.toThrow(/Payroll/);
  await api(`POST /activities/${id}/approve`);
  await api(`DELETE /catalogues/recipient/${entry.id}`);
});

it('a catalogue entry stays while a tag means it', async () => {
  const { api } = installation();
  const { id } = await api('POST /catalogues/data', { name: 'Shoe size' });
  await api('POST /tag-mappings', { key: 'fit', means: 'data_category', as: id });
  await expect(api(`DELETE /catalogues/data/${id}`)).rejects.toThrow(/used by: fit/);
});

it('an entry that an earlier release let go comes back when the draft is discarded', async () => {
  const { api, store, id, entry } = await draftWithoutItsRecipient();
  const changes = [entryChange('recipient', entry.id, valuesOfEntry(entry), true)];
  await store.transaction((tx) => recordAct(tx, SYSTEM, { action: 'catalogue.remove', changes }));
  await api(`POST /activities/${id}/discard`);
  await api(`POST /activities/${id}/redraft`);
  expect((await shown({ store }))[0].newest.map(lineText)).toContain('Tax adviser');
});

it('a flow replaces another only where that is asked for, and the other’s draft stays', async () => {
  const { api } = installation();
  const declare = (name, purpose, more) =>
    api('POST /declarations/flows', { name, purpose, from: 's3://a/b', to: 's3://a/c', ...more });
  await declare('sync_2026-01-01', 'Newsletter', { legalBasis: 'consent', recipient: 'Mailer' });
  for (const name of ['sync_2026-01-01', 'sync_2026-02-01'])
    await expect(declare(name, 'Support', { replace: false })).rejects.toMatchObject({ status: 409 });
  await declare('sync_2026-01-01', 'Support');
  expect(await api('GET /declarations/flows')).toMatchObject([{ purpose: 'Support' }]);
  expect(await api('GET /activities')).toMatchObject([
    { name: 'Newsletter', purposes: [{ legalBasis: 'consent' }], recipients: [{ recipient: 'Mailer' }] },
    { name: 'Support' },
  ]);
});

it.each([0, 1])('a tag that was set before a join can be taken back under name %i', async (side) => {
  const { api, send } = installation();
  const [from, to] = ['a', 'b'].map((name) => ({ namespace: WAREHOUSE, name }));
  const outputs = ['a', 'b'].map((name) => dataset(name, { columns: 'note' }));
  const [{ activityId }] = await send(event('COMPLETE', { purpose: 'care', outputs }));
  const datasets = await api('GET /datasets');
  const tag = ({ id }, value) =>
    api('POST /lineage/column-tags', { columns: [{ datasetId: id, column: 'note' }], key: 'data_category', value });
  const data = async () => (await api(`GET /activities/${activityId}`)).data;
  await tag(datasets[0], 'bank');
  await tag(datasets[1], 'health');
  const join = await api('POST /lineage/joins', { from, to });
  expect(await data()).toHaveLength(2);
  await tag(datasets[side], null);
  expect(await data()).toBeNull();
  await api(`DELETE /lineage/joins/${join.id}`);
  expect(await data()).toBeNull();
});
