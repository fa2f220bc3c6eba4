import { z } from 'zod';
import { selectDatasets } from '@/db/queries/datasets';
import { selectLastBodies } from '@/db/queries/documents';
import { selectExports } from '@/db/queries/exports';
import type { Reader } from '@/db/store';
import { byId, groupBy, idsOf, isPresent, uniqueBy } from '@/lib/base/collections';
import type { Page } from '@/lib/base/page';
import { caseDocuments } from '@/lib/cases/case';
import { headOf } from '@/lib/cases/read';
import { titleOf } from '@/lib/cases/wording';
import { sentenceOf } from '@/lib/evidence/sentence';
import { listTrail, type TrailEntry, trailEntrySchema, type trailQuerySchema } from '@/lib/evidence/trail';
import { isOfCases } from '@/lib/export/exports';
import { findFindings } from '@/lib/findings/findings';
import { RULES } from '@/lib/findings/rules';
import type { Translator } from '@/lib/language/translate';
import { activityNames } from '@/lib/register/activities/names';

// The trail with its objects by name, which takes every feature's knowledge.

const linkSchema = z.object({ id: z.string(), label: z.string(), href: z.string().nullable() });
type Link = z.infer<typeof linkSchema>;

export const toldEntrySchema = trailEntrySchema.extend({
  sentence: z.string(),
  links: z.array(linkSchema).describe('The objects that the sentence names'),
  further: z.int().describe('Those that it leaves unnamed'),
});
export type ToldEntry = z.infer<typeof toldEntrySchema>;

const NAMED = 3;

const text = z.string().optional().catch(undefined);
const named = z.object({ name: text, namespace: text }).optional().catch(undefined);
const bodySchema = z
  .object({
    name: text,
    nameDe: text,
    recipient: text,
    namespace: text,
    key: text,
    rule: text,
    activityId: text,
    datasetId: text,
    exportId: text,
  })
  .extend({ value: named, job: named, from: named, record: named })
  .catch({});
type Body = z.infer<typeof bodySchema>;
type Thing = TrailEntry['objects'][number] & { body: Body };

/** Where an object without a page of its own is listed. */
const LISTS: Record<string, string> = {
  catalogue: '/catalogues',
  'assignment-rule': '/inbox/rules',
  'tag-mapping': '/inbox/tags',
  'deletion-class': '/register/deletion',
  'deletion-confirmation': '/register/deletion',
  notice: '/register/notices',
  'dataset-join': '/lineage/near-misses',
  'naming-rule': '/lineage/near-misses',
};

/** These change along with what an act is about. */
const isBeside = (action: string, { kind }: Thing): boolean =>
  /^(activity-(version|merge|source)|register-import|case-knowledge)/.test(kind) ||
  (/^(jobs|rule)\./.test(action) && kind === 'activity') ||
  (action.startsWith('activity.') && !/^(activity|compatibility-note)$/.test(kind)) ||
  (action.startsWith('catalogue.') && kind === 'activity');

const activityOf = ({ kind, id, body }: Thing): string | undefined =>
  /^(activity|assessment|compatibility-note)$/.test(kind)
    ? id.split('/')[0]
    : /^(purpose-alias|questionnaire)$/.test(kind)
      ? body.activityId
      : undefined;
const caseOf = ({ id }: Thing): string => id.split('/')[0] ?? '';
const exportOf = ({ kind, id, body }: Thing): string | undefined =>
  kind.startsWith('export') ? id : kind === 'download-link' ? body.exportId : undefined;

async function linker(db: Reader, things: Thing[], t: Translator): Promise<(thing: Thing, at: string) => Link | null> {
  const activities = await activityNames(db, things.map(activityOf).filter(isPresent));
  const findingIds = idsOf(things.filter(({ kind }) => kind.startsWith('finding-')));
  const findings = byId(findingIds.length > 0 ? await findFindings(db, { id: findingIds }, t) : []);
  const datasetIds = things.map(({ kind, id, body }) => (kind === 'published-dataset' ? id : body.datasetId));
  const datasets = byId(await selectDatasets(db, 'id', datasetIds.filter(isPresent)));
  const exports = new Map<string | undefined, string>();
  for (const id of new Set(things.map(exportOf).filter(isPresent)))
    for (const { subject, request, createdAt } of await selectExports(db, id)) {
      const about = isOfCases(request) ? null : subject;
      exports.set(id, [about, request.format.toUpperCase(), t.date(createdAt)].filter(Boolean).join(', '));
    }

  // Others learn only that somebody worked on a case.
  const caseIds = db.visibility.caseExports ? things.filter(({ kind }) => kind.startsWith('case')).map(caseOf) : [];
  const cases = byId(caseIds.length > 0 ? await caseDocuments.all(db, { ids: caseIds }) : []);

  return (thing, at) => {
    const { kind, id, name, body } = thing;
    const link = (label: string | null | undefined, href: string | null, own: string = id): Link | null =>
      label ? { id: own, label, href } : null;
    if (kind.startsWith('case')) {
      const held = cases.get(caseOf(thing));
      return held ? link(titleOf(headOf(held.id, held.body), t), `/cases/${held.id}`, held.id) : null;
    }
    const activity = activities.get(activityOf(thing) ?? '');
    const dataset = datasets.get(body.datasetId ?? id);
    const rule = kind === 'rule-tuning' && RULES.find((one) => one.id === body.rule);
    if (activity) return link((kind === 'activity' && name) || activity.name, `/register/${activity.id}`, activity.id);
    if (findings.has(id)) return link(findings.get(id)?.headline, `/findings?status=all&id=${id}`);
    if (exportOf(thing)) return link(exports.get(exportOf(thing)), '/exports', exportOf(thing));
    if (dataset)
      return db.visibility.hides(dataset.namespace) ? null : link(dataset.name, `/datasets/${dataset.id}`, dataset.id);
    if (rule) return link(t.own(rule.texts.name), '/findings/rules');
    if (kind === 'meeting') return link(t.date(at), '/findings/meeting');
    const inner = body.job ?? body.from ?? body.value ?? body.record;
    if ([inner?.namespace, body.namespace].some((one) => one && db.visibility.hides(one))) return null;
    const label =
      (t.language === 'de' ? body.nameDe : null) ?? name ?? inner?.name ?? inner?.namespace ?? body.name ?? body.key;
    return link(label, body.job ? `/jobs/${id}` : (LISTS[kind] ?? null));
  };
}

/** Who did what to what, newest first. */
export async function tellTrail(
  db: Reader,
  query: z.infer<typeof trailQuerySchema>,
  t: Translator,
): Promise<Page<ToldEntry>> {
  const page = await listTrail(db, query);
  // A removal holds no name, so that comes from the document as it last stood.
  const bodies = new Map<string, Body>();
  const objects = page.items.flatMap((entry) => entry.objects);
  for (const [kind, own] of groupBy(objects, (one) => one.kind))
    if (!kind.startsWith('case'))
      for (const { id, body } of await selectLastBodies(db, kind, idsOf(own)))
        bodies.set(kind + id, bodySchema.parse(body));
  const thingsOf = ({ action, objects }: TrailEntry): Thing[] =>
    objects
      .map((one) => ({ ...one, body: bodies.get(one.kind + one.id) ?? {} }))
      .filter((one) => !isBeside(action, one));
  const linkTo = await linker(db, page.items.flatMap(thingsOf), t);
  const items = page.items.map((entry) => {
    const all = uniqueBy(
      thingsOf(entry).flatMap((one) => linkTo(one, entry.at) ?? []),
      ({ id }) => id,
    );
    const links = all.slice(0, NAMED);
    const further = all.length - links.length + entry.total - entry.objects.length;
    const names = links.map(({ label }) => t('log.quoted', { name: label }));
    const object = t.list([...names, ...(further > 0 ? [t('log.further', { count: further })] : [])]);
    const facts = { recipient: thingsOf(entry)[0]?.body.recipient ?? '', ...entry.facts };
    return { ...entry, links, further, sentence: sentenceOf({ ...entry, facts }, object, t) };
  });
  return { ...page, items };
}
