import type { ReactElement } from 'react';
import { momentIn, type PageInput, visit } from '@/app/_session/visit';
import { Changes } from '@/components/register/changes';
import { Filters } from '@/components/ui/filters';
import { Empty, Link, PageHeader, Section, withQuery } from '@/components/ui/page';
import { compareRegister } from '@/lib/register/activities/compare';
import { standingOf } from '@/lib/register/activities/standing';

export default async function ComparePage(input: PageInput): Promise<ReactElement> {
  const { read, t, filters } = await visit('register:read', input);
  const from = momentIn(filters.from);
  const compared = from === undefined ? [] : await read(compareRegister, from, momentIn(filters.to) ?? Date.now(), t);
  return (
    <>
      <PageHeader
        title={t('compare.title')}
        above={<Link href="/register">{t('nav.register')}</Link>}
        lead={t('compare.lead')}
      />
      <Filters
        filters={[
          { name: 'from', label: t('compare.from'), kind: 'date' },
          { name: 'to', label: t('compare.to'), kind: 'date' },
        ]}
      />
      {compared.length === 0 && <Empty>{t(from === undefined ? 'compare.choose' : 'compare.same')}</Empty>}
      {compared.map(({ id, name, before, after, changes }) => (
        <Section
          key={id}
          card
          title={name}
          action={
            <Link href={withQuery(`/register/${id}`, { asOf: after ? filters.to : filters.from })}>{t('ui.open')}</Link>
          }
        >
          <p className="text-quiet">
            {[before, after].map((one) => (one ? standingOf(one, t) : t('compare.absent'))).join(' → ')}
          </p>
          <Changes changes={changes} />
        </Section>
      ))}
    </>
  );
}
