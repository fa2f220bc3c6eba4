import type { FormField, Option } from '@/components/ui/field';
import { namedOptions, plainOptions } from '@/components/ui/options';
import { sortBy } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import type { ActivityName } from '@/lib/register/activities/names';
import { type Catalogue, entryName } from '@/lib/register/catalogues/catalogue';
import { COUNTRY_CODES, countryName, inEea } from '@/lib/register/record/countries';
import type { Fields, Input } from '@/lib/register/record/fields';
import { type FieldName, fieldsOf } from '@/lib/register/record/record';
import { optionsOf } from '@/lib/register/record/vocabularies';

const HINTED = [
  'basisDetail',
  'period',
  'patterns',
  'aliases',
  'contract',
  'assessment',
  'subProcessors',
  'trigger',
  'source',
  'provision',
  'automatedDecisions',
  'reviewInterval',
  'transferAssessment',
] as const;

const asOptions = (labels: string[], t: Translator): Option[] =>
  plainOptions(labels.sort(new Intl.Collator(t.language).compare));

function controlFor(
  input: Input,
  catalogue: Catalogue,
  abroad: boolean,
  t: Translator,
): Pick<FormField, 'kind' | 'options'> {
  if (input.type === 'choice') return { kind: 'select', options: optionsOf(input.vocabulary, t.language) };
  if (input.type === 'country') {
    const countries = COUNTRY_CODES.filter((code) => !abroad || !inEea(code)).map((code) =>
      countryName(code, t.language),
    );
    return { kind: 'suggest', options: asOptions(countries, t) };
  }
  if (input.type === 'lines') return { kind: 'lines' };
  if (!('catalogue' in input)) return { kind: input.type === 'period' ? 'text' : input.type };
  const names = catalogue.entries
    .filter(({ kind }) => kind === input.catalogue)
    .map((entry) => entryName(entry, t.language));
  return { kind: input.type === 'terms' ? 'checks' : 'suggest', options: asOptions(names, t) };
}

/** A form for fields of the record, a catalogue or an entity, from their one definition. */
export function formFields<Own extends Fields>(
  fields: Own,
  catalogue: Catalogue,
  t: Translator,
): FormField<keyof Own & string>[] {
  return Object.entries(fields).map(([name, { input, needed }]) => {
    const hinted = HINTED.find((one) => one === name);
    return {
      name,
      label: t(`field.${name as FieldName}`),
      required: needed,
      hint: hinted && t(`hint.${hinted}`),
      ...controlFor(input, catalogue, fields === fieldsOf('transfers'), t),
    };
  });
}

/** They take a whole row, and would leave gaps between the others. */
export function paragraphsLast<One extends FormField>(fields: One[]): One[] {
  return sortBy(fields, ({ kind }) => Number(kind === 'paragraph'));
}

export function activityOptions(activities: Map<string, ActivityName>): Option[] {
  return namedOptions([...activities.values()].filter(({ status }) => status !== 'retired'));
}
