import { z } from 'zod';
import { revisionSchema } from '@/lib/register/activities/edit';
import { loadRegister } from '@/lib/register/activities/load-register';
import { loadOverview, overviewSchema } from '@/lib/register/activities/overview';
import { listEntities } from '@/lib/register/catalogues/context';
import { removeEntry, saveEntry } from '@/lib/register/catalogues/edit';
import { entitySchema, entityValuesSchema } from '@/lib/register/catalogues/entity';
import { catalogueEntrySchema, catalogueValuesSchema } from '@/lib/register/catalogues/entry';
import { mergeTerms, termMergeSchema } from '@/lib/register/catalogues/merge';
import { saveEntity } from '@/lib/register/catalogues/save-entity';
import { catalogueUsage, usageSchema } from '@/lib/register/catalogues/usage';
import { importOptionsSchema, importRegister, importResultSchema } from '@/lib/register/import/import-register';
import { IMPORT_LIMITS } from '@/lib/register/import/layout';
import { listImports, pastImportSchema, undoImport, undoneSchema } from '@/lib/register/import/undo';
import { CATALOGUES } from '@/lib/register/record/fields';
import { changeSettings, loadSettings, settingsSchema } from '@/lib/register/record/settings';
import { endpoint, listing } from './endpoint';

const read = 'register:read';
const manage = 'register:manage';
const entityBody = entityValuesSchema.extend({ revision: revisionSchema });
const entryBody = catalogueValuesSchema.extend({ revision: revisionSchema });

export const REGISTER = [
  endpoint('GET /overview', read, 'What needs the DPO', {
    answer: overviewSchema,
    handle: ({ store }) => loadOverview(store),
  }),
  listing('GET /entities', read, 'Legal entities', {
    item: entitySchema,
    all: ({ store }) => listEntities(store),
  }),
  endpoint('POST /entities', manage, 'Add a legal entity. The first one has the id `main`.', {
    body: entityBody,
    answer: entitySchema,
    status: 201,
    handle: ({ store, principal, body }) => saveEntity(store, principal, null, body),
  }),
  endpoint('PUT /entities/{id}', manage, 'Replace an entity’s details', {
    body: entityBody,
    answer: entitySchema,
    handle: ({ store, principal, id, body }) => saveEntity(store, principal, id, body),
  }),
  ...CATALOGUES.flatMap((kind) => [
    listing(`GET /catalogues/${kind}`, read, 'Entries, and where each is used', {
      item: catalogueEntrySchema.extend(usageSchema.shape),
      all: async ({ store }) => catalogueUsage(await loadRegister(store), kind).entries,
    }),
    listing(`GET /catalogues/${kind}/unlisted`, read, 'Texts that records hold in the place of an entry', {
      item: usageSchema.extend({ term: z.string() }),
      all: async ({ store }) => catalogueUsage(await loadRegister(store), kind).unlisted,
    }),
    endpoint(`POST /catalogues/${kind}/merge`, manage, 'Make one entry of two entries or texts', {
      body: termMergeSchema,
      answer: catalogueEntrySchema,
      handle: ({ store, principal, body, t }) => mergeTerms(store, principal, kind, body, t),
    }),
    endpoint(`POST /catalogues/${kind}`, manage, 'Add an entry', {
      body: entryBody,
      answer: catalogueEntrySchema,
      status: 201,
      handle: ({ store, principal, body }) => saveEntry(store, principal, kind, null, body),
    }),
    endpoint(`PUT /catalogues/${kind}/{id}`, manage, 'Replace an entry', {
      body: entryBody,
      answer: catalogueEntrySchema,
      handle: ({ store, principal, id, body }) => saveEntry(store, principal, kind, id, body),
    }),
    endpoint(`DELETE /catalogues/${kind}/{id}`, manage, 'Remove an entry that nothing uses', {
      answer: catalogueEntrySchema,
      handle: ({ store, principal, id }) => removeEntry(store, principal, kind, id),
    }),
  ]),
  endpoint('GET /register/settings', read, 'Who approves, and the adequacy list', {
    answer: settingsSchema,
    handle: ({ store }) => loadSettings(store),
  }),
  endpoint('PATCH /register/settings', manage, 'Change them', {
    body: settingsSchema.partial(),
    answer: settingsSchema,
    handle: ({ store, principal, body }) => changeSettings(store, principal, body),
  }),
  endpoint('POST /register/imports', manage, 'Make or update drafts from a spreadsheet, or from a Nachweis export', {
    body: importOptionsSchema.extend({ content: z.base64().describe('The file') }),
    bodyLimitMib: IMPORT_LIMITS.fileMib * 1.5,
    answer: importResultSchema,
    handle: ({ store, principal, body: { content, ...options } }) =>
      importRegister(store, principal, Buffer.from(content, 'base64'), options),
  }),
  listing('GET /register/imports', manage, 'Earlier imports', {
    item: pastImportSchema,
    all: ({ store }) => listImports(store),
  }),
  endpoint('POST /register/imports/{id}/undo', manage, 'Undo an import, but for what somebody has worked on since', {
    answer: undoneSchema,
    handle: ({ store, principal, id, t }) => undoImport(store, principal, id, t),
  }),
];
