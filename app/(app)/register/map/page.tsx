import type { ReactElement } from 'react';
import { type PageInput, visit } from '@/app/_session/visit';
import { DrawingView } from '@/components/explore/drawing-view';
import { Filters } from '@/components/ui/filters';
import { namedOptions, plainOptions } from '@/components/ui/options';
import { ButtonLink, Link, PageHeader } from '@/components/ui/page';
import { pluck, sortedSet } from '@/lib/base/collections';
import { drawDataMap, mapFilterSchema, mapQuery, sketchDataMap } from '@/lib/explore/data-map';
import { loadOutlines } from '@/lib/register/activities/outline';
import { topics } from '@/lib/register/answers/terms';

export default async function DataMapPage(input: PageInput): Promise<ReactElement> {
  const { read, t, filters } = await visit('register:read', input);
  const filter = mapFilterSchema.parse(filters);
  const register = await read(loadOutlines);
  const systems = await read(topics, 'system', t);
  const activities = namedOptions(register.outlines);
  const departments = sortedSet(pluck(register.outlines, 'department'));
  const isNarrowed = Object.values(filter).some(Boolean);
  return (
    <>
      <PageHeader title={t('map.title')} above={<Link href="/register">{t('nav.register')}</Link>} lead={t('map.lead')}>
        {isNarrowed && <ButtonLink href="/register/map" label={t('map.whole')} />}
      </PageHeader>
      <Filters
        filters={[
          { name: 'activityId', label: t('sheet.activity'), blank: t('ui.all'), options: activities },
          { name: 'department', label: t('field.department'), blank: t('ui.all'), options: plainOptions(departments) },
          { name: 'system', label: t('field.system'), blank: t('ui.all'), options: systems },
        ]}
      />
      <DrawingView
        drawing={filters.as === 'table' ? sketchDataMap(register, filter, t) : drawDataMap(register, filter, t)}
        query={mapQuery(filter)}
        svg="/register/map.svg"
        legend={t('map.legend')}
        asTable={filters.as === 'table'}
        whole
      />
    </>
  );
}
