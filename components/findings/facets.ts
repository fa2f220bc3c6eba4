import type { Filter } from '@/components/ui/filters';
import { FINDING_STATUSES } from '@/lib/findings/decisions/decisions';
import type { FindingFilter } from '@/lib/findings/findings';
import type { FacetCounts } from '@/lib/findings/list-incidents';
import { KINDS } from '@/lib/findings/rule';
import { RULES } from '@/lib/findings/rules';
import { SEVERITIES } from '@/lib/findings/severity';
import type { Translator } from '@/lib/language/translate';

/** Each choice with the number of incidents that it would show, given the other filters. */
export function findingFacets(
  counts: FacetCounts,
  filter: FindingFilter,
  activities: { id: string; name: string }[],
  people: { id: string; name: string }[],
  t: Translator,
): Filter[] {
  const facet = (
    name: Exclude<keyof FindingFilter, 'q'>,
    label: string,
    choices: [value: string, label: string][],
    blank: string = t('ui.all'),
  ): Filter => {
    const counted = choices.map(([value, text]) => ({ value, text, count: counts[name].get(value) ?? 0 }));
    const options = counted
      .filter(({ value, count }) => count > 0 || value === filter[name])
      .map(({ value, text, count }) => ({ value, label: `${text} (${t.number(count)})` }));
    return { name, label, blank, options };
  };
  return [
    facet(
      'kind',
      t('finding.kind'),
      KINDS.map((kind) => [kind, t(`kind.${kind}`)]),
    ),
    facet(
      'status',
      t('label.status'),
      [...FINDING_STATUSES.map((one): [string, string] => [one, t(`findingStatus.${one}`)]), ['all', t('ui.all')]],
      t('findingStatus.pending'),
    ),
    facet(
      'severity',
      t('finding.severity'),
      SEVERITIES.toReversed().map((one) => [one, t(`severity.${one}`)]),
    ),
    facet(
      'rule',
      t('finding.rule'),
      RULES.map(({ id, texts }) => [id, t.own(texts.name)]),
    ),
    facet(
      'activityId',
      t('sheet.activity'),
      activities.map(({ id, name }) => [id, name]),
    ),
    facet(
      'assigneeId',
      t('finding.assignee'),
      people.map(({ id, name }) => [id, name]),
    ),
  ].filter(({ options }) => options?.length);
}
