import type { z } from 'zod';
import type { Reader } from '@/db/store';
import { byId, groupBy, isPresent, pluck, uniqueBy } from '@/lib/base/collections';
import { found } from '@/lib/base/http-error';
import { isoTime, momentMs } from '@/lib/base/time';
import type { Finding } from '@/lib/findings/finding';
import { findingsAt } from '@/lib/findings/states/findings-at';
import type { Language } from '@/lib/language/languages';
import { translators } from '@/lib/language/translate';
import type { ActivityView } from '@/lib/register/activities/activity-view';
import { approvedEdition, type Edition, editionsOf } from '@/lib/register/activities/edition';
import { loadRegister } from '@/lib/register/activities/load-register';
import { outdatedIn } from '@/lib/register/activities/outdated';
import { loadJobSummaries } from '@/lib/register/assignment/job-summaries';
import type { attachmentSchema } from '@/lib/register/attachments/attachment';
import { fileFinder } from '@/lib/register/attachments/files';
import { catalogueOf } from '@/lib/register/catalogues/catalogue';
import { type Entity, MAIN_ENTITY } from '@/lib/register/catalogues/entity';
import type { CatalogueEntry } from '@/lib/register/catalogues/entry';
import { withoutInternals } from '@/lib/register/catalogues/internals';
import { type Flow, flowOf } from '@/lib/register/evidence/flow';
import { JSON_FORMAT } from '@/lib/register/import/read-json';
import { chainOf, onwardTransfers } from '@/lib/register/record/chain';
import type { FieldChange } from '@/lib/register/record/changes';
import { proposalInWords } from '@/lib/register/record/form';
import type { EntryOf } from '@/lib/register/record/record';
import { termsUsedBy } from '@/lib/register/record/terms';
import { wordingFor } from '@/lib/register/record/wording';
import type { Order } from '../../request';
import { type CitedJob, citeJobs } from './annex';
import { type Scope, scopeOf } from './scope';

export interface Annex {
  /** What an authority would ask about, in words. */
  gaps: string[];
  /** What the evidence shows and the newest text lacks. */
  differences: string[];
  /** What the evidence shows and a person left out. */
  setAside: string[];
  flow: Flow;
  jobs: CitedJob[];
  /** Its own files, and those of its recipients. */
  files: z.infer<typeof attachmentSchema>[];
  findings: Finding[];
}

export interface ExportedActivity {
  id: string;
  name: string;
  /** The version in force, then a draft if there is one. */
  editions: Edition[];
  /** Where the version in force states contact details or catalogue entries that had changed by `asOf`. */
  outdated: FieldChange[];
  /** Those that follow from the catalogue for the first edition, beside its record's own. */
  onwardTransfers: EntryOf<'transfers'>[];
  /** Null in the authority's edition. */
  annex: Annex | null;
}

/** The one model behind every format. As JSON it is a stored format: add to it, never change it. */
export interface RegisterDocument {
  format: typeof JSON_FORMAT.format;
  formatVersion: number;
  exportId: string;
  language: Language;
  edition: Order['edition'];
  createdAt: string;
  createdBy: string;
  asOf: string;
  /** The one activity or entity that it is limited to. */
  limitedTo: string | null;
  /** Null in the authority's edition. */
  scope: Scope | null;
  entities: Entity[];
  catalogue: CatalogueEntry[];
  activities: ExportedActivity[];
  /** About jobs that belong to no activity. */
  otherFindings: Finding[];
}

const BEYOND_ARTICLE_30 = {
  reviewOn: null,
  reviewInterval: null,
  source: null,
  provision: null,
  automatedDecisions: null,
  screeningResult: null,
  screeningReason: null,
  assessment: null,
  notes: null,
  ownerId: null,
  systems: null,
  screening: null,
};

function forAuthority({ approved, activity }: ActivityView): Edition[] {
  if (!approved || activity.status === 'retired') return [];
  const edition = approvedEdition(approved);
  const record = { ...edition.record, ...BEYOND_ARTICLE_30 };
  const terms = termsUsedBy(record, catalogueOf(edition.terms)).map(withoutInternals);
  const approval = edition.approval && { ...edition.approval, advice: null };
  return [{ ...edition, record, approval, origins: {}, ownerName: null, terms }];
}

export async function buildDocument(db: Reader, order: Order): Promise<RegisterDocument> {
  const { activityId, entityId, language } = order;
  const t = translators[language];
  const full = order.edition === 'full';
  const asOf = order.asOf && momentMs(order.asOf) < order.at ? momentMs(order.asOf) : undefined;
  const jobs = await loadJobSummaries(db, asOf);
  const cited = citeJobs(jobs);
  const { context, ...register } = await loadRegister(db, { asOf, ids: activityId ? [activityId] : undefined });
  const editionsIn = (activityView: ActivityView): Edition[] =>
    full ? editionsOf(activityView, context.catalogue) : forAuthority(activityView);
  const activityViews = register.activityViews.filter(
    (one) => !entityId || ((editionsIn(one)[0]?.record ?? one.activity).entityId ?? MAIN_ENTITY) === entityId,
  );
  const entity = entityId ? found(byId(context.entities).get(entityId), 'notFound.entity') : null;
  const limitedTo = activityId ? found(activityViews[0], 'notFound.activity').activity.name : (entity?.name ?? null);
  const known = full ? await findingsAt(db, asOf ?? Number.MAX_SAFE_INTEGER, t) : [];
  const listed = new Set(register.activityViews.map(({ activity }) => activity.id));
  const findings = groupBy(
    known.filter(({ status }) => status !== 'closed'),
    ({ activityId }) => (activityId && listed.has(activityId) ? activityId : null),
  );
  const wording = wordingFor(t, context.catalogue);

  const present = full
    ? context
    : { ...context, catalogue: catalogueOf(context.catalogue.entries.map(withoutInternals)) };
  const filesOf = await fileFinder(db, asOf);

  const annexOf = ({ activity, evidence, approved }: ActivityView): Annex => {
    const recipients = [activity, approved?.body.record]
      .filter(isPresent)
      .flatMap((record) => chainOf(record, context.catalogue));
    const inWords = (proposals: typeof activity.differences): string[] =>
      proposals.map((one) => proposalInWords(one, wording));
    return {
      gaps: activity.gaps.map(wording.gap),
      differences: inWords(activity.differences),
      setAside: inWords(activity.setAside),
      flow: flowOf(evidence.uses, context.catalogue, wording),
      files: filesOf(activity.id, pluck(recipients, 'recipient')),
      jobs: cited.get(activity.id) ?? [],
      findings: findings.get(activity.id) ?? [],
    };
  };
  const activities = activityViews.flatMap((view): ExportedActivity | [] => {
    const editions = editionsIn(view);
    if (!editions[0]) return [];
    const outdated = editions[0].status === 'approved' ? outdatedIn(editions[0], present, t) : [];
    return {
      id: view.activity.id,
      name: editions[0].record.name,
      editions,
      outdated,
      onwardTransfers: onwardTransfers(editions[0].record, catalogueOf(editions[0].terms), t),
      annex: full ? annexOf(view) : null,
    };
  });
  const newest = activities.map(({ editions }) => editions.at(-1)).filter(isPresent);
  const named = new Set(
    activities.flatMap(({ editions }) => editions.map(({ record }) => record.entityId ?? MAIN_ENTITY)),
  );
  const current = full ? context.catalogue.entries.filter((entry) => entry.stated && !limitedTo) : [];
  return {
    ...JSON_FORMAT,
    exportId: order.id,
    language,
    edition: order.edition,
    createdAt: isoTime(order.at),
    createdBy: order.by,
    asOf: isoTime(asOf ?? order.at),
    limitedTo,
    scope: full
      ? { ...(await scopeOf(db, activityViews, jobs, asOf)), ...(order.hiddenNamespaces && { restricted: true }) }
      : null,
    entities: context.entities.filter(({ id }) => !limitedTo || id === entityId || named.has(id)),
    catalogue: uniqueBy([...newest.flatMap(({ terms }) => terms), ...current], ({ kind, id }) => `${kind}/${id}`),
    activities,
    otherFindings: limitedTo ? [] : (findings.get(null) ?? []),
  };
}
