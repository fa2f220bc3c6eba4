import { isPresent, pluck, required, uniqueBy } from '@/lib/base/collections';
import type { ActivityView } from '../activities/activity-view';
import type { Register } from '../activities/load-register';
import type { Catalogue } from '../catalogues/catalogue';
import { withProposals } from '../evidence/differences';
import type { ActivityDocument } from '../record/documents';
import { type ActivityRecord, type Entry, entriesOf, entryKey, SECTION_NAMES, type Section } from '../record/record';
import { termsIn } from '../record/terms';

export const SOURCES = ['declared', 'reported', 'suggested'] as const;
export type Source = (typeof SOURCES)[number];

/** About a group of people, about systems, or both. */
export interface Question {
  subject: string | null;
  systems: string[];
}

export interface Involved {
  view: ActivityView;
  /** All that the versions in force, the draft and the evidence say. */
  record: ActivityRecord;
  sourceOf(section: Section, entry: Entry): Source;
}

type Version = Pick<ActivityDocument, 'record' | 'origins'>;

/** A draft takes nothing out of an answer, and evidence counts before anybody has approved it. */
export function versionsOf({ document, activity, approved, alsoInForce }: ActivityView): Version[] {
  return [approved?.body, ...alsoInForce, withProposals(document, activity.differences)].filter(isPresent);
}

export function namedIn(record: ActivityRecord, kind: 'subject' | 'system', catalogue: Catalogue): string[] {
  return termsIn(record).flatMap((one) => (one.kind === kind ? catalogue.loose.resolve(kind, one.term) : []));
}

/** Without what is held about other groups only. */
export function narrowed(record: ActivityRecord, subject: string, { loose }: Catalogue): ActivityRecord {
  const isTheirs = (terms: string[]): boolean =>
    terms.length === 0 || terms.some((term) => loose.resolve('subject', term) === subject);
  const data = record.data?.filter(({ subjects }) => isTheirs(subjects)) ?? null;
  const theirs = pluck(data ?? [], 'category');
  const ofOthers = pluck(record.data ?? [], 'category').filter((category) => !theirs.includes(category));
  const retention = record.retention?.filter(({ category }) => !category || !ofOthers.includes(category)) ?? null;
  return { ...record, subjects: [{ subject }], data, retention };
}

function united(view: ActivityView, versions: Version[]): Involved {
  const records = pluck(versions, 'record');
  const sections = SECTION_NAMES.map((section) => {
    const entries = records.toReversed().flatMap((record) => entriesOf(record, section));
    const isAnswered = records.some((record) => record[section]);
    return [section, isAnswered ? uniqueBy(entries, (entry) => entryKey(section, entry)) : null];
  });
  return {
    view,
    record: { ...required(records[0], 'record'), ...Object.fromEntries(sections) },
    sourceOf(section, entry) {
      const origin = versions.map(({ origins }) => origins[entryKey(section, entry)]).find(isPresent);
      return origin && origin.kind !== 'declared' ? 'reported' : 'declared';
    },
  };
}

/** Those that name what is asked about, or are among `using`. Retired ones count: their data may still be kept. */
export function involvedWith({ activityViews, context }: Register, question: Question, using: string[]): Involved[] {
  const { catalogue } = context;
  const subject = question.subject && catalogue.loose.resolve('subject', question.subject);
  const systems = question.systems.map((one) => catalogue.loose.resolve('system', one));
  const users = new Set(using);
  return activityViews.flatMap((view) => {
    const all = versionsOf(view);
    const theirs = all.filter(({ record }) => subject && namedIn(record, 'subject', catalogue).includes(subject));
    if (subject && theirs.length > 0)
      return united(
        view,
        theirs.map((one) => ({ ...one, record: narrowed(one.record, subject, catalogue) })),
      );
    const namesSystem = all.some(({ record }) =>
      namedIn(record, 'system', catalogue).some((one) => systems.includes(one)),
    );
    return namesSystem || users.has(view.activity.id) ? united(view, all) : [];
  });
}
