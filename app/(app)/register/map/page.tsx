import type { ReactElement } from 'react';
import { type PageInput, visit } from '@/app/_session/visit';
import { DrawingView } from '@/components/explore/drawing-view';
import { Filters } from '@/components/ui/filters';
import { Link, PageHeader, withQuery } from '@/components/ui/page';
import { drawDataMap } from '@/lib/explore/data-map';
import { loadRegister } from '@/lib/register/activities/load-register';
import { topics } from '@/lib/register/answers/answers';

export default async function DataMapPage(input: PageInput): Promise<ReactElement> {
  const { read, t, filters } = await visit('register:read', input);
  const { activityId, system, as } = filters;
  const register = await read(loadRegister);
  const activities = register.activityViews.map(({ activity }) => ({ value: activity.id, label: activity.name }));
  return (
    <>
      <PageHeader
        title={t('map.title')}
        above={<Link href="/register">{t('nav.register')}</Link>}
        lead={t('map.lead')}
      />
      <Filters
        filters={[
          { name: 'activityId', label: t('sheet.activity'), blank: t('ui.all'), options: activities },
          { name: 'system', label: t('field.system'), blank: t('ui.all'), options: await read(topics, 'system', t) },
        ]}
      />
      <DrawingView
        drawing={drawDataMap(register, { activityId, system }, t)}
        query={withQuery('', { activityId, system }) || '?'}
        svg="/register/map.svg"
        asTable={as === 'table'}
      />
    </>
  );
}
