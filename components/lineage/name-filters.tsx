import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { type Filter, Filters } from '@/components/ui/filters';
import { plainOptions } from '@/components/ui/options';

export async function NameFilters({ environments }: { environments: string[] }): Promise<ReactElement> {
  const t = await translator();
  const filters: Filter[] = [{ name: 'q', label: t('ui.filter'), kind: 'search' }];
  if (environments.length > 1)
    filters.push({ name: 'environment', label: t('label.environment'), options: plainOptions(environments) });
  return <Filters filters={filters} />;
}
