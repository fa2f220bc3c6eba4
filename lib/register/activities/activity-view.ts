import { digest } from '@/lib/base/digest';
import { isoTime } from '@/lib/base/time';
import type { Revision } from '@/lib/evidence/documents';
import type { Assessment } from '../assessments/assessment';
import { impactOf } from '../assessments/impact';
import { type Context, entityOf } from '../catalogues/context';
import type { Entity } from '../catalogues/entity';
import type { Proposal } from '../evidence/claims';
import { covers, differences, isCovered, proposalKey, withProposals } from '../evidence/differences';
import type { Evidence } from '../evidence/evidence';
import type { ActivityDocument, VersionDocument } from '../record/documents';
import { type ActivityRecord, blankRecord, entriesOf, SECTION_NAMES } from '../record/record';
import type { Activity, Approval, KeyedProposal } from './activity';
import { gapsIn, missingItems } from './completeness';
import { outdatedFields } from './outdated';

/** Everything about one activity. */
export interface ActivityView {
  activity: Activity;
  /** The working copy as it is shown, which is what a change starts from. */
  document: ActivityDocument;
  approved: Revision<VersionDocument> | undefined;
  /** The approved versions of activities that its draft has taken in. */
  alsoInForce: VersionDocument[];
  entity: Entity | null;
  evidence: Evidence;
}

export function firstDraft(name: string): ActivityDocument {
  return {
    record: blankRecord(name),
    origins: {},
    setAside: [],
    status: 'draft',
    version: 1,
    submittedBy: null,
    remark: null,
    mergedInto: null,
    mergingInto: null,
    merges: [],
    retiredWith: null,
    advice: null,
    confirmed: null,
    importKey: null,
  };
}

/** The activity that a purpose makes before anybody has touched it. */
function unwrittenDraft(id: string, { purpose }: Evidence): ActivityDocument {
  return purpose ? { ...firstDraft(purpose.name), origins: { name: purpose.origin } } : firstDraft(id);
}

export function approvalOf({ body, at, by }: Revision<VersionDocument>): Approval {
  return {
    advice: body.advice,
    version: body.version,
    at: isoTime(at),
    by: by.name,
    submittedBy: body.submittedBy?.name ?? null,
  };
}

function supportOf(record: ActivityRecord, proposals: Proposal[], { catalogue }: Context): Activity['support'] {
  const evidenced = proposals.filter(({ origin }) => origin.kind !== 'declared');
  const borneOut = SECTION_NAMES.flatMap((section) =>
    entriesOf(record, section).map((entry) =>
      evidenced.some((one) => one.section === section && covers(section, entry, one.entry, catalogue)),
    ),
  );
  return { evidenced: borneOut.filter(Boolean).length, entries: borneOut.length };
}

const keyed = (proposal: Proposal): KeyedProposal => ({ key: proposalKey(proposal), ...proposal });

export interface ActivityViewParts {
  id: string;
  stored: Revision<ActivityDocument> | undefined;
  approved: Revision<VersionDocument> | undefined;
  alsoInForce: VersionDocument[];
  evidence: Evidence;
  assessment: Assessment | undefined;
  formerIds(datasetId: string): string[];
  names: Map<string, string>;
  date: string;
}

/** Until it is first submitted a draft follows the evidence. From then on, evidence only stands beside it. */
export function assembleActivityView(
  { id, stored, approved, alsoInForce, evidence, assessment, formerIds, names, date }: ActivityViewParts,
  context: Context,
): ActivityView {
  const written = stored?.body ?? unwrittenDraft(id, evidence);
  const unsaid = differences(written, evidence.proposals, context.catalogue);
  const follows = written.status === 'draft' && !approved;
  const document = follows ? withProposals(written, unsaid) : written;
  const { record, status } = document;
  const entity = entityOf(record, context);
  const reported = record.ownerId ? null : evidence.owner;
  const known = follows ? record : withProposals(document, unsaid).record;
  const impact = impactOf(id, known, evidence, assessment, context, formerIds);
  const { digest: advisedOn, ...advice } = document.advice ?? { digest: null };
  const activity: Activity = {
    id,
    ...record,
    purposes: record.purposes ?? [],
    status,
    version: document.version,
    revision: stored?.revision ?? 0,
    digest: digest(record),
    changedAt: stored ? isoTime(stored.at) : null,
    ownerName: names.get(record.ownerId ?? '') ?? reported?.name ?? null,
    submittedBy: document.submittedBy,
    remark: document.remark,
    advice: 'text' in advice ? { ...advice, current: advisedOn === digest(record) } : null,
    impact,
    approved: approved ? approvalOf(approved) : null,
    outdated: approved && status !== 'retired' ? outdatedFields(approved.body, context) : [],
    merges: document.merges,
    mergingInto: document.mergingInto,
    origins: reported ? { ...document.origins, ownerId: reported.origin } : document.origins,
    jobs: evidence.jobs.map(({ namespace, name }) => ({ namespace, name })),
    jobsSinceRetirement: evidence.jobs
      .filter((job) => evidence.sinceRetirement?.includes(job.id))
      .map(({ id, namespace, name }) => ({ id, namespace, name })),
    missing: missingItems(record, entity),
    gaps: status === 'retired' ? [] : gapsIn(record, impact, context, date),
    differences: follows ? [] : unsaid.map(keyed),
    setAside: evidence.proposals
      .filter((one) => document.setAside.includes(proposalKey(one)) && !isCovered(record, one, context.catalogue))
      .map(keyed),
    support: supportOf(record, evidence.proposals, context),
  };
  return { activity, document, approved, alsoInForce, entity, evidence };
}
