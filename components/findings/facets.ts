import type { Filter } from '@/components/ui/filters';
import { groupBy, uniqueBy } from '@/lib/base/collections';
import { FINDING_STATUSES } from '@/lib/findings/decisions';
import type { Finding } from '@/lib/findings/finding';

import type { FindingFilter } from '@/lib/findings/findings';
import { fitting } from '@/lib/findings/findings';
import { KINDS } from '@/lib/findings/rule';
import { RULE_IDS } from '@/lib/findings/rules';
import { SEVERITIES } from '@/lib/findings/severity';
import type { Translator } from '@/lib/language/translate';
import type { ActivityName } from '@/lib/register/activity-names';

/** Each choice with the number of incidents that it would show, given the other filters. */
export function findingFacets(
  findings: Finding[],
  filter: FindingFilter,
  activities: Map<string, ActivityName>,
  t: Translator,
): Filter[] {
  const facet = (
    name: Exclude<keyof FindingFilter, 'q'>,
    label: string,
    choices: [value: string, label: string][],
    blank: string = t('ui.all'),
  ): Filter => {
    const others = fitting(findings, { ...filter, [name]: undefined });
    const byValue = groupBy(others, (one) => (name === 'assigneeId' ? one.assignee?.id : one[name]));
    const counted = choices.map(([value, text]) => ({
      value,
      text,
      count: new Set((value === 'all' ? others : byValue.get(value))?.map((one) => one.incidentId)).size,
    }));
    const options = counted
      .filter(({ value, count }) => count > 0 || value === filter[name])
      .map(({ value, text, count }) => ({ value, label: `${text} (${t.number(count)})` }));
    return { name, label, blank, options };
  };
  const assignees = uniqueBy(
    findings.flatMap((one) => one.assignee ?? []),
    ({ id }) => id,
  );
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
      RULE_IDS.map((rule) => [rule, t(`rule.${rule}.name`)]),
    ),
    facet(
      'activityId',
      t('sheet.activity'),
      [...activities.values()].map(({ id, name }) => [id, name]),
    ),
    facet(
      'assigneeId',
      t('finding.assignee'),
      assignees.map(({ id, name }) => [id, name]),
    ),
  ].filter(({ options }) => options?.length);
}
