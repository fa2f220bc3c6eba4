import type { FieldOf } from '@/components/ui/field';
import { datasetOption, textOptions } from '@/components/ui/options';
import { AUTHORITY_DECISIONS, PEOPLE_DECISIONS, RISKS, type StoredCase } from '@/lib/cases/case';
import type { Choices } from '@/lib/cases/choices';
import type { BreachField } from '@/lib/cases/wording';
import type { Translator } from '@/lib/language/translate';
import type { Identified } from '@/lib/lineage/identity';

type CaseField = FieldOf<'PATCH /cases/{id}'>;

export function detailFields(
  kind: StoredCase['kind'],
  choices: Choices,
  t: Translator,
  chosen: Identified[] = [],
): CaseField[] {
  const isBreach = kind === 'breach';
  const fields: (CaseField | false)[] = [
    {
      name: 'receivedAt',
      label: t(isBreach ? 'case.awareAt' : 'case.receivedAt'),
      kind: isBreach ? 'datetime-local' : 'date',
      required: true,
    },
    { name: 'responsibleId', label: t('case.responsible'), options: choices.people },
    !isBreach && { name: 'requester', label: t('case.requester') },
    !isBreach && { name: 'subject', label: t('field.subject'), options: choices.subjects },
    { name: 'description', label: t(isBreach ? 'case.description' : 'case.notes'), kind: 'paragraph' },
    { name: 'systems', label: t('sheet.systems'), kind: 'checks', options: choices.systems },
    kind !== 'access' && {
      name: 'datasetIds',
      label: t(isBreach ? 'case.chosen' : 'case.origins'),
      kind: 'datasets',
      options: chosen.filter(({ name }) => name).map(datasetOption),
      hint: isBreach ? undefined : t('case.originsHint'),
    },
    { name: 'memberIds', label: t('case.members'), kind: 'checks', options: choices.people },
  ];
  return fields.filter((one) => one !== false);
}

export function breachField(name: BreachField, t: Translator): CaseField {
  const options = {
    risk: textOptions('case.risk', RISKS, t),
    authorityDecision: textOptions('case.decision', AUTHORITY_DECISIONS, t),
    peopleDecision: textOptions('case.decision', PEOPLE_DECISIONS, t),
  }[name as string];
  const kind = /^(from|to|\w+At)$/.test(name)
    ? 'datetime-local'
    : name === 'people' || name === 'records'
      ? 'number'
      : 'paragraph';
  return { name, label: t(`case.${name}`), ...(options ? { options } : { kind }) };
}
