import { z } from 'zod';
import type { Reader } from '@/db/store';
import { groupBy, pluck, required, sortBy, sortedSet } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { fullName, type Name, nameSchema } from '@/lib/openlineage/naming';
import type { Register } from '../activities/load-register';
import { registerParts } from '../activities/register-parts';
import type { Catalogue } from '../catalogues/catalogue';
import { systemFinder } from '../evidence/proposals';
import { chainOf, onwardTransfers } from '../record/chain';
import { ACTIVITY_STATUSES } from '../record/documents';
import { lineText } from '../record/form';
import { entriesOf, type Section } from '../record/record';
import { CRIMINAL, labelOf } from '../record/vocabularies';
import { type Wording, wordingFor } from '../record/wording';
import { datasetsAbout, datasetsIn } from './datasets';
import { type DatasetHolding, datasetHoldingSchema, holdingsOf } from './holdings';
import { type Involved, involvedWith, type Question, SOURCES, type Source } from './involved';
import { ownersOf } from './terms';

const words = z.array(z.string()).nullable().describe('Null where nobody has said');

export const holdingSchema = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(ACTIVITY_STATUSES),
  ownerName: z.string().nullable(),
  subjects: words,
  data: words,
  specialCategories: words,
  criminalData: words,
  systems: words,
  retention: words,
  recipients: words,
  transfers: words,
  datasets: z.array(nameSchema).describe('Those in the answer that the activity reads or writes'),
});
export type Holding = z.infer<typeof holdingSchema>;

export const FACTS = [
  'subjects',
  'data',
  'specialCategories',
  'criminalData',
  'systems',
  'recipients',
  'processors',
  'clients',
  'transfers',
] as const;
type Fact = (typeof FACTS)[number];

const lineSchema = z.object({ text: z.string(), source: z.enum(SOURCES) });
export type Line = z.infer<typeof lineSchema>;

export const answerSchema = z.object({
  facts: z.record(z.enum(FACTS), z.array(lineSchema)),
  unknown: z.array(z.string()).describe('What may be missing from the answer'),
  activities: z.array(holdingSchema),
  datasets: z.array(datasetHoldingSchema),
});
export type Answer = z.infer<typeof answerSchema>;

const NAMED = 8;

export function heldInWords({ kind, term }: DatasetHolding['holds'][number], wording: Wording): string {
  return kind === 'special' ? labelOf('specialCategory', term, wording.t.language) : wording.term(kind, term);
}

export const lineInWords = ({ text, source }: Line, t: Translator): string => `${text} (${t(`source.${source}`)})`;

function holdingOf({ view, record }: Involved, datasets: Name[], wording: Wording): Holding {
  const { id, name, status, ownerName } = view.activity;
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
    criminalData: list('criminalData'),
    systems: list('systems'),
    retention: list('retention', true),
    recipients: list('recipients'),
    transfers: list('transfers'),
    datasets: datasets.map(({ namespace, name }) => ({ namespace, name })),
  };
}

/** With the transfers and the special categories that follow from the catalogue. */
function completed(one: Involved, catalogue: Catalogue, t: Translator): Involved {
  const { transfers, specialCategories, data } = one.record;
  const onward = onwardTransfers(one.record, catalogue, t);
  const implied = (data ?? []).flatMap(({ category }) => {
    const special = catalogue.loose.find('data', category)?.special;
    return special ? { special, condition: null, detail: null } : [];
  });
  const record = {
    ...one.record,
    transfers: onward.length > 0 ? [...(transfers ?? []), ...onward] : transfers,
    specialCategories: implied.length > 0 ? [...(specialCategories ?? []), ...implied] : specialCategories,
  };
  return { ...one, record };
}

function factsOf(
  involved: Involved[],
  datasets: DatasetHolding[],
  { subject, systems }: Question,
  fed: string[],
  catalogue: Catalogue,
  wording: Wording,
): Answer['facts'] {
  const lines: (Line & { fact: Fact })[] = [];
  const add = (fact: Fact, text: string, source: Source): void => void lines.push({ fact, text, source });
  for (const system of systems) add('systems', wording.term('system', system), 'declared');
  for (const { record, sourceOf } of involved) {
    // A breach of one system does not reach an activity's others.
    for (const section of FACTS.filter((one) => one !== 'processors').filter((one) => subject || one !== 'systems'))
      for (const entry of entriesOf(record, section)) {
        const worded = wording.entry(section, section === 'clients' ? { ...entry, processing: null } : entry);
        add(section, section === 'clients' ? lineText(worded) : worded.title, sourceOf(section, entry));
      }
    for (const { recipient, entry, engagedBy } of chainOf(record, catalogue))
      if (engagedBy || entry?.recipientType === 'processor')
        add('processors', wording.term('recipient', recipient), 'declared');
  }
  for (const { holds, system } of datasets) {
    add('systems', wording.term('system', system), 'reported');
    for (const held of holds) {
      const fact = { subject: 'subjects', data: 'data', special: 'specialCategories' }[held.kind] as Fact;
      add(held.term === CRIMINAL ? 'criminalData' : fact, heldInWords(held, wording), held.source);
    }
  }
  for (const system of new Set([...systems, ...fed, ...pluck(datasets, 'system')])) {
    const recipient = catalogue.find('recipient', catalogue.loose.find('system', system)?.recipient ?? '');
    if (recipient)
      add(
        recipient.recipientType === 'processor' ? 'processors' : 'recipients',
        wording.term('recipient', recipient.id),
        'declared',
      );
  }
  const surestFirst = sortBy(
    lines,
    ({ text }) => text,
    ({ source }) => SOURCES.indexOf(source),
  );
  const linesOf = (fact: Fact): Line[] =>
    Array.from(
      groupBy(
        surestFirst.filter((one) => one.fact === fact),
        ({ text }) => text,
      ),
      ([text, same]) => ({ text, source: required(same[0], 'line').source }),
    );
  return Object.fromEntries(FACTS.map((fact) => [fact, linesOf(fact)])) as Answer['facts'];
}

function unknownIn(
  activities: Holding[],
  datasets: DatasetHolding[],
  unplaced: Name[],
  unnamed: number,
  t: Translator,
): string[] {
  const personal = datasets.filter(({ impersonal }) => !impersonal);
  const lacking = (kind: string): Name[] =>
    personal.filter(({ holds }) => !holds.some((one) => one.kind === kind && one.source !== 'suggested'));
  const isOpen = (one: Holding): boolean =>
    [one.subjects, one.data, one.specialCategories, one.recipients].includes(null);
  const lists = {
    unclassified: lacking('data'),
    unplaced: [...lacking('subject'), ...unplaced],
    unassigned: personal.filter(({ activityIds }) => activityIds.length === 0),
    unanswered: pluck(activities.filter(isOpen), 'name'),
  };
  return Object.entries(lists).flatMap(([what, all]) => {
    const first = all.slice(0, NAMED).map((one) => (typeof one === 'string' ? one : fullName(one)));
    const count = all.length + (what === 'unplaced' ? unnamed : 0);
    const names = [...first, ...(count > NAMED ? ['…'] : [])].join(', ');
    return count > 0 ? t(`unknown.${what as keyof typeof lists}`, { count, names }) : [];
  });
}

interface Found {
  datasets: DatasetHolding[];
  unplaced?: Name[];
  /** How many more are unplaced. */
  unnamed?: number;
  flows?: { to: Name }[];
}

export function answerFrom(
  register: Register,
  question: Question,
  { datasets, unplaced = [], unnamed = 0, flows = [] }: Found,
  t: Translator,
): Answer {
  const { catalogue } = register.context;
  const wording = wordingFor(t, catalogue);
  const uses = groupBy(
    datasets.flatMap((dataset) => dataset.activityIds.map((id) => ({ id, dataset }))),
    ({ id }) => id,
  );
  const systemOf = systemFinder(catalogue);
  const fed = flows.flatMap(({ to }) => systemOf([to])?.id ?? []);
  const involved = involvedWith(register, question, [...uses.keys()]).map((one) => completed(one, catalogue, t));
  const activities = involved.map((one) =>
    holdingOf(one, pluck(uses.get(one.view.activity.id) ?? [], 'dataset'), wording),
  );
  return {
    facts: factsOf(involved, datasets, question, fed, catalogue, wording),
    unknown: unknownIn(activities, datasets, unplaced, unnamed, t),
    activities,
    datasets,
  };
}

/** The activities that an answer about these datasets draws on. */
export async function activityIdsFor(
  db: Reader,
  { loose }: Catalogue,
  { subject, systems }: Question,
  datasets: DatasetHolding[],
): Promise<string[]> {
  return sortedSet([
    ...(await ownersOf(db, 'names-subject', subject ? [loose.resolve('subject', subject)] : [])),
    ...(await ownersOf(
      db,
      'names-system',
      systems.map((one) => loose.resolve('system', one)),
    )),
    ...pluck(datasets, 'activityIds').flat(),
  ]);
}

/** What do we hold about these people, where, for how long, and who gets it? */
export async function heldAbout(db: Reader, subject: string, t: Translator): Promise<Answer> {
  const parts = await registerParts(db);
  const question = { subject, systems: [] };
  const { datasets, unplaced } = await datasetsAbout(db, parts, subject, NAMED);
  const register = await parts.load(await activityIdsFor(db, parts.context.catalogue, question, datasets));
  return answerFrom(
    register,
    question,
    { datasets, unplaced: unplaced.rows, unnamed: unplaced.total - unplaced.rows.length },
    t,
  );
}

/** Which activities and people are touched if this system is breached? */
export async function touchedBy(db: Reader, system: string, t: Translator): Promise<Answer> {
  const parts = await registerParts(db);
  const { catalogue } = parts.context;
  const question = { subject: null, systems: [system] };
  const datasets = await holdingsOf(db, await datasetsIn(db, catalogue, [system]), catalogue);
  const register = await parts.load(await activityIdsFor(db, catalogue, question, datasets));
  return answerFrom(register, question, { datasets }, t);
}
