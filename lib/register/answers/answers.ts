import { z } from 'zod';
import { pluck, required, sortBy, sortedSet, uniqueById } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { nameSchema } from '@/lib/openlineage/naming';
import type { ActivityView } from '../activities/activity-view';
import type { Register } from '../activities/load-register';
import type { Catalogue } from '../catalogues/catalogue';
import { withProposals } from '../evidence/differences';
import { systemFinder } from '../evidence/proposals';
import { onwardTransfers } from '../record/chain';
import { ACTIVITY_STATUSES } from '../record/documents';
import { lineText } from '../record/form';
import { type ActivityRecord, entriesOf, type Section } from '../record/record';
import { termsIn } from '../record/terms';
import { wordingFor } from '../record/wording';

const words = z.array(z.string()).nullable().describe('Null where nobody has said');

export const holdingSchema = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(ACTIVITY_STATUSES),
  ownerName: z.string().nullable(),
  subjects: words,
  data: words,
  specialCategories: words,
  systems: words,
  retention: words,
  recipients: words,
  transfers: words,
  datasets: z.array(nameSchema).describe('In an answer about a system: its datasets that the activity reads or writes'),
});
export type Holding = z.infer<typeof holdingSchema>;

/** An answer must not miss what the evidence shows merely because nobody has approved it yet. */
function allThatIsKnown({ document, activity }: ActivityView): ActivityRecord {
  return withProposals(document, activity.differences).record;
}

function holdingOf(
  { activity: { id, name, status, ownerName } }: ActivityView,
  stated: ActivityRecord,
  catalogue: Catalogue,
  t: Translator,
): Holding {
  const wording = wordingFor(t, catalogue);
  const onward = onwardTransfers(stated, catalogue, t);
  const record = onward.length > 0 ? { ...stated, transfers: [...(stated.transfers ?? []), ...onward] } : stated;
  const list = (section: Section, full: boolean = false): string[] | null => {
    const lines = entriesOf(record, section).map((entry) => wording.entry(section, entry));
    return record[section] && [...new Set(lines.map((line) => (full ? lineText(line) : line.title)))];
  };
  return {
    id,
    name,
    status,
    ownerName,
    subjects: list('subjects'),
    data: list('data'),
    specialCategories: list('specialCategories'),
    systems: list('systems'),
    retention: list('retention', true),
    recipients: list('recipients'),
    transfers: list('transfers'),
    datasets: [],
  };
}

function names(record: ActivityRecord, kind: 'subject' | 'system', catalogue: Catalogue): string[] {
  return termsIn(record).flatMap((one) => (one.kind === kind ? catalogue.loose.resolve(kind, one.term) : []));
}

/** What can be asked about: the groups of people, or the systems, that some activity names. */
export function topics(
  { activityViews, context }: Register,
  kind: 'subject' | 'system',
  t: Translator,
): { value: string; label: string }[] {
  const wording = wordingFor(t, context.catalogue);
  const terms = sortedSet(activityViews.flatMap((view) => names(allThatIsKnown(view), kind, context.catalogue)));
  const options = terms.map((value) => ({ value, label: wording.term(kind, value) }));
  return sortBy(options, ({ label }) => label.toLowerCase());
}

/** What do we hold about these people, where, for how long, and who gets it? Retired activities count: their data may still be kept. */
export function heldAbout({ activityViews, context }: Register, people: string, t: Translator): Holding[] {
  const { catalogue } = context;
  const subject = catalogue.loose.resolve('subject', people);
  const isSubject = (term: string): boolean => catalogue.loose.resolve('subject', term) === subject;
  return activityViews.flatMap((activityView) => {
    const record = allThatIsKnown(activityView);
    if (!names(record, 'subject', catalogue).includes(subject)) return [];
    const data = record.data?.filter(({ subjects }) => subjects.length === 0 || subjects.some(isSubject)) ?? null;
    const ofOthers = record.data?.filter((entry) => !data?.includes(entry)).map(({ category }) => category) ?? [];
    const retention = record.retention?.filter(({ category }) => !category || !ofOthers.includes(category)) ?? null;
    return holdingOf(activityView, { ...record, data, retention }, catalogue, t);
  });
}

/** Which activities and people are touched if this system is breached? */
export function touchedBy({ activityViews, context }: Register, breached: string, t: Translator): Holding[] {
  const { catalogue } = context;
  const system = catalogue.loose.resolve('system', breached);
  const systemOf = systemFinder(catalogue);
  return activityViews.flatMap((activityView) => {
    const record = allThatIsKnown(activityView);
    const inside = uniqueById(pluck(activityView.evidence.uses, 'dataset')).filter(
      ({ names }) => systemOf(names)?.id === system || names.some(({ namespace }) => namespace === system),
    );
    if (inside.length === 0 && !names(record, 'system', catalogue).includes(system)) return [];
    return {
      ...holdingOf(activityView, record, catalogue, t),
      datasets: inside.map((dataset) => required(dataset.names[0], 'name')),
    };
  });
}
