import type { Option } from '@/components/ui/field';
import type { Filter } from '@/components/ui/filters';
import { namedOptions, textOptions } from '@/components/ui/options';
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
  const facet = (name: keyof FacetCounts, label: string, choices: Option[], blank: string = t('ui.all')): Filter => {
    const options = choices
      .map((choice) => ({ ...choice, count: counts[name].get(choice.value) ?? 0 }))
      .filter(({ value, count }) => count > 0 || value === filter[name])
      .map((one) => ({ value: one.value, label: `${one.label} (${t.number(one.count)})` }));
    return { name, label, blank, options };
  };
  const statuses = [...textOptions('findingStatus', FINDING_STATUSES, t), { value: 'all', label: t('ui.all') }];
  const rules = RULES.map(({ id, texts }) => ({ value: id, label: t.own(texts.name) }));
  return [
    facet('kind', t('finding.kind'), textOptions('kind', KINDS, t)),
    facet('status', t('label.status'), statuses, t('findingStatus.pending')),
    facet('severity', t('finding.severity'), textOptions('severity', SEVERITIES, t).reverse()),
    facet('rule', t('finding.rule'), rules),
    facet('activityId', t('sheet.activity'), namedOptions(activities)),
    facet('assigneeId', t('finding.assignee'), namedOptions(people)),
  ].filter(({ options }) => options?.length);
}
