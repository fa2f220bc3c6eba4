import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { Badge, dotted, Lines, Link, withQuery } from '@/components/ui/page';
import { PagedTable, withNote } from '@/components/ui/table';
import { pluck } from '@/lib/base/collections';
import type { Page } from '@/lib/base/page';
import type { Activity } from '@/lib/register/activities/activity';
import { labelOf } from '@/lib/register/record/vocabularies';
import { StatusBadge } from './badges';

interface Props {
  page: Page<Activity>;
  sort?: string;
  asOf?: string;
  empty: string;
}

export async function RegisterTable({ page, sort = 'name', asOf, empty }: Props): Promise<ReactElement> {
  const t = await translator();
  const items = page.items.map((activity) => ({
    ...activity,
    basis: [...new Set(pluck(activity.purposes, 'legalBasis'))].map((one) => labelOf('legalBasis', one, t.language)),
    owner: activity.ownerName,
  }));
  const title = ({ id, name, reference, department, role }: Activity): ReactElement =>
    withNote(
      <Link className="link font-medium" href={withQuery(`/register/${id}`, { asOf })}>
        {name}
      </Link>,
      dotted(reference, department, role === 'processor' && labelOf('role', role, t.language)),
    );
  const completeness = ({ missing }: Activity): ReactElement => (
    <span title={missing.map((item) => t(`item.${item}`)).join(', ')}>
      <Badge tone={missing.length > 0 ? 'warn' : 'good'}>
        {missing.length > 0 ? t('register.open', { count: missing.length }) : t('activity.complete')}
      </Badge>
    </span>
  );
  const standing = ({ status, approved, differences, outdated, jobsSinceRetirement }: Activity): ReactElement => (
    <span className="flex flex-wrap gap-1">
      <StatusBadge status={status} inForce={approved !== null} />
      {status !== 'retired' && differences.length > 0 && <Badge tone="warn">{t('need.drift')}</Badge>}
      {outdated.length > 0 && <Badge tone="warn">{t('need.outdated')}</Badge>}
      {jobsSinceRetirement.length > 0 && <Badge tone="warn">{t('need.running')}</Badge>}
    </span>
  );
  return (
    <PagedTable
      page={{ ...page, items }}
      sortedBy={sort}
      empty={empty}
      caption={t('count.activities', { count: page.total })}
      columns={[
        [t('sheet.activity'), title, 'name'],
        [t('field.legalBasis'), ({ basis }) => <Lines lines={basis} />, 'basis'],
        [t('field.owner'), ({ owner }) => owner, 'owner'],
        [t('label.jobs'), ({ jobs }) => (jobs.length > 0 ? t.number(jobs.length) : '–'), 'jobs'],
        ['Art. 30', completeness, 'missing'],
        [t('label.status'), standing, 'status'],
      ]}
    />
  );
}
