import { z } from 'zod';
import { sameJson, uniqueBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { Translator } from '@/lib/language/translate';
import type { ActivityView } from '../activities/activity-view';
import type { Catalogue } from '../catalogues/catalogue';
import { asWritten } from '../catalogues/starter-words';
import { withProposals } from '../evidence/differences';
import { inEea, readCountry } from '../record/countries';
import { needed, TEXT } from '../record/fields';
import {
  type ActivityRecord,
  DETAILS,
  type Entry,
  entriesOf,
  fieldsOf,
  NEVER_NONE,
  sectionsFor,
} from '../record/record';
import { labelOf, valuesOf } from '../record/vocabularies';
import { type Wording, wordingFor } from '../record/wording';

export const TEXT_QUESTIONS = [
  'name',
  'description',
  'department',
  'contact',
  'source',
  'provision',
  'automatedDecisions',
] as const;
export const LIST_QUESTIONS = [
  'purposes',
  'subjects',
  'data',
  'specialCategories',
  'recipients',
  'transfers',
  'retention',
  'systems',
  'measures',
] as const;
export type ListQuestion = (typeof LIST_QUESTIONS)[number];

const labels = z
  .array(needed(TEXT).schema)
  .max(1000)
  .nullable()
  .describe('Null is "I don’t know", and an empty list "none"');

/** In the reader's words, as the form showed them. What is left out stays as it is. */
export const answersSchema = z
  .strictObject({
    name: DETAILS.name.schema,
    description: DETAILS.description.schema,
    department: DETAILS.department.schema,
    contact: DETAILS.contact.schema,
    source: DETAILS.source.schema,
    provision: DETAILS.provision.schema,
    automatedDecisions: DETAILS.automatedDecisions.schema,
    ...(Object.fromEntries(LIST_QUESTIONS.map((question) => [question, labels])) as Record<
      ListQuestion,
      typeof labels
    >),
  })
  .partial();
export type Answers = z.infer<typeof answersSchema>;

export interface ListState {
  question: ListQuestion;
  /** Null where nobody has said. `reported` is new from the pipelines. */
  items: { label: string; reported: boolean }[] | null;
  mayBeNone: boolean;
  /** The only answers, where there is a closed list. */
  choices: string[] | null;
}

/** All that the form shows of an activity. */
export interface Questions {
  texts: Record<(typeof TEXT_QUESTIONS)[number], string | null>;
  lists: ListState[];
  /** Names what was shown. */
  digest: string;
}

function labelOfEntry(question: ListQuestion, entry: Entry, wording: Wording): string {
  const { title } = wording.entry(question, entry);
  const about =
    question === 'retention'
      ? entry.category && wording.term('data', String(entry.category))
      : question === 'transfers' && entry.recipient && wording.term('recipient', String(entry.recipient));
  return about ? `${title} (${about})` : title;
}

/** A connection string means nothing to a department, and is nothing for a link without an account. */
const isAsked = (
  question: ListQuestion,
  entry: Entry,
  view: ActivityView | undefined,
  catalogue: Catalogue,
): boolean => {
  const system = String(entry.system);
  const isNamespace = system.includes('://') || view?.evidence.proposals.some((one) => one.entry.system === system);
  return question !== 'systems' || !isNamespace || catalogue.find('system', system) !== undefined;
};

export function questionsFor(
  record: ActivityRecord,
  view: ActivityView | undefined,
  catalogue: Catalogue,
  t: Translator,
): Questions {
  const wording = wordingFor(t, catalogue);
  const shown = view ? withProposals(view.document, view.activity.differences).record : record;
  const lists = LIST_QUESTIONS.filter((question) => sectionsFor(record).includes(question)).map(
    (question): ListState => {
      const labelsIn = (one: ActivityRecord): string[] =>
        entriesOf(one, question).flatMap((entry) =>
          isAsked(question, entry, view, catalogue) ? labelOfEntry(question, entry, wording) : [],
        );
      const known = new Set(labelsIn(record));
      const items = uniqueBy(labelsIn(shown), String).map((label) => ({ label, reported: !known.has(label) }));
      return {
        question,
        items: items.length > 0 || shown[question]?.length === 0 ? items : null,
        mayBeNone: !NEVER_NONE.includes(question) && !['retention', 'systems', 'measures'].includes(question),
        choices:
          question === 'specialCategories'
            ? valuesOf('specialCategory').map((one) => labelOf('specialCategory', one, t.language))
            : null,
      };
    },
  );
  const texts = Object.fromEntries(TEXT_QUESTIONS.map((field) => [field, record[field]])) as Questions['texts'];
  return { texts, lists, digest: digest(texts, lists) };
}

function entryFor(question: ListQuestion, label: string, t: Translator): Entry {
  const fields = Object.entries(fieldsOf(question));
  const blank = Object.fromEntries(fields.map(([name, { input }]) => [name, input.type === 'terms' ? [] : null]));
  const [name = '', { input } = { input: TEXT }] = fields[0] ?? [];
  if (input.type === 'choice')
    return {
      ...blank,
      [name]: valuesOf(input.vocabulary).find((one) => labelOf(input.vocabulary, one, t.language) === label) ?? label,
    };
  return {
    ...blank,
    [name]:
      'catalogue' in input ? asWritten(input.catalogue, label) : input.type === 'country' ? readCountry(label) : label,
  };
}

/** The answers as a change to `shown`. An entry that is still named keeps all that the form does not ask about. */
export function changeFrom(
  answers: Answers,
  shown: ActivityRecord,
  view: ActivityView | undefined,
  catalogue: Catalogue,
  t: Translator,
): Partial<ActivityRecord> {
  const wording = wordingFor(t, catalogue);
  const lists = LIST_QUESTIONS.flatMap((question) => {
    const named = answers[question];
    // "I don't know" takes nothing away.
    if (!named) return [];
    const held = entriesOf(shown, question).map((entry) => ({ entry, label: labelOfEntry(question, entry, wording) }));
    const kept = held.filter(({ entry, label }) => named.includes(label) || !isAsked(question, entry, view, catalogue));
    const added = named
      .filter((label) => !held.some((one) => one.label === label))
      .map((label) => entryFor(question, label, t));
    const entries = [...kept.map(({ entry }) => entry), ...added.filter(({ country }) => !inEea(String(country)))];
    return sameJson(entries, shown[question]) ? [] : [[question, entries]];
  });
  const texts = TEXT_QUESTIONS.flatMap((field) => (answers[field] === undefined ? [] : [[field, answers[field]]]));
  return Object.fromEntries([...texts, ...lists]);
}
