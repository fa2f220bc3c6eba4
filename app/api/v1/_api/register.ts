import { z } from 'zod';
import { revisionSchema } from '@/lib/register/activities/edit';
import { loadRegister } from '@/lib/register/activities/load-register';
import { loadOverview, overviewSchema } from '@/lib/register/activities/overview';
import { heldAbout, holdingSchema, touchedBy } from '@/lib/register/answers/answers';
import { listEntities } from '@/lib/register/catalogues/context';
import { catalogueUsage, removeEntry, saveEntry } from '@/lib/register/catalogues/edit';
import { entitySchema, entityValuesSchema } from '@/lib/register/catalogues/entity';
import { catalogueEntrySchema, catalogueValuesSchema } from '@/lib/register/catalogues/entry';
import { saveEntity } from '@/lib/register/catalogues/save-entity';
import {
  FILE_LIMIT_MIB,
  importOptionsSchema,
  importRegister,
  importResultSchema,
} from '@/lib/register/import/import-register';
import { CATALOGUES } from '@/lib/register/record/fields';
import { changeSettings, loadSettings, settingsSchema } from '@/lib/register/record/settings';
import { endpoint, listing, namedSchema } from './endpoint';

const read = 'register:read';
const manage = 'register:manage';
const entityBody = entityValuesSchema.extend({ revision: revisionSchema });
const entryBody = catalogueValuesSchema.extend({ revision: revisionSchema });

export const REGISTER = [
  endpoint({
    route: 'GET /overview',
    summary: 'What needs the DPO',
    permission: read,
    answer: overviewSchema,
    handle: ({ store }) => loadOverview(store),
  }),
  listing({
    route: 'GET /answers/subjects',
    summary: 'What is held about a group of people',
    permission: read,
    item: holdingSchema,
    filter: { subject: z.string() },
    all: async ({ store, query, t }) => heldAbout(await loadRegister(store), query.subject, t),
  }),
  listing({
    route: 'GET /answers/breach',
    summary: 'What a breach of a system touches',
    permission: read,
    item: holdingSchema,
    filter: { system: z.string() },
    all: async ({ store, query, t }) => touchedBy(await loadRegister(store), query.system, t),
  }),
  listing({
    route: 'GET /entities',
    summary: 'Legal entities',
    permission: read,
    item: entitySchema,
    all: ({ store }) => listEntities(store),
  }),
  endpoint({
    route: 'POST /entities',
    summary: 'Add a legal entity. The first one has the id `main`.',
    permission: manage,
    body: entityBody,
    answer: entitySchema,
    status: 201,
    handle: ({ store, principal, body }) => saveEntity(store, principal, null, body),
  }),
  endpoint({
    route: 'PUT /entities/{id}',
    summary: 'Replace an entity’s details',
    permission: manage,
    body: entityBody,
    answer: entitySchema,
    handle: ({ store, principal, id, body }) => saveEntity(store, principal, id, body),
  }),
  ...CATALOGUES.flatMap((kind) => [
    listing({
      route: `GET /catalogues/${kind}`,
      summary: 'Entries, and where each is used',
      permission: read,
      item: catalogueEntrySchema.extend({ usedBy: z.array(namedSchema) }),
      all: async ({ store }) => catalogueUsage(await loadRegister(store), kind),
    }),
    endpoint({
      route: `POST /catalogues/${kind}`,
      summary: 'Add an entry',
      permission: manage,
      body: entryBody,
      answer: catalogueEntrySchema,
      status: 201,
      handle: ({ store, principal, body }) => saveEntry(store, principal, kind, null, body),
    }),
    endpoint({
      route: `PUT /catalogues/${kind}/{id}`,
      summary: 'Replace an entry',
      permission: manage,
      body: entryBody,
      answer: catalogueEntrySchema,
      handle: ({ store, principal, id, body }) => saveEntry(store, principal, kind, id, body),
    }),
    endpoint({
      route: `DELETE /catalogues/${kind}/{id}`,
      summary: 'Remove an entry that nothing uses',
      permission: manage,
      answer: catalogueEntrySchema,
      handle: ({ store, principal, id }) => removeEntry(store, principal, kind, id),
    }),
  ]),
  endpoint({
    route: 'GET /register/settings',
    summary: 'The two-person rule and the adequacy list',
    permission: read,
    answer: settingsSchema,
    handle: ({ store }) => loadSettings(store),
  }),
  endpoint({
    route: 'PATCH /register/settings',
    summary: 'Change them',
    permission: manage,
    body: settingsSchema.partial(),
    answer: settingsSchema,
    handle: ({ store, principal, body }) => changeSettings(store, principal, body),
  }),
  endpoint({
    route: 'POST /register/imports',
    summary: 'Make drafts of an XLSX or CSV file, or of a Nachweis export',
    permission: manage,
    body: importOptionsSchema.extend({ content: z.base64().describe('The file') }),
    bodyLimitMib: FILE_LIMIT_MIB * 1.5,
    answer: importResultSchema,
    handle: ({ store, principal, body: { content, ...options } }) =>
      importRegister(store, principal, Buffer.from(content, 'base64'), options),
  }),
];
