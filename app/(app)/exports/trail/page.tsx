import { notFound } from 'next/navigation';
import type { ReactElement, ReactNode } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { AreaHeader } from '@/components/shell/area-header';
import { Filters } from '@/components/ui/filters';
import { namedOptions } from '@/components/ui/options';
import { Lines, Link, Notice, withQuery } from '@/components/ui/page';
import { PagedTable } from '@/components/ui/table';
import { listKeys } from '@/lib/auth/keys';
import { listUsers } from '@/lib/auth/users';
import { byId, idsOf } from '@/lib/base/collections';
import { COMMAND_LINE, SYSTEM } from '@/lib/evidence/audit-events';
import { listTrail, trailQuerySchema } from '@/lib/evidence/trail';
import { findFindings } from '@/lib/findings/findings';
import { messages } from '@/lib/language/catalogue';
import type { PlainKey, Translator } from '@/lib/language/translate';

const OBJECT_TYPES = [
  'activity',
  'finding',
  'meeting',
  'export',
  'events',
  'jobs',
  'rule',
  'catalogue',
  'entity',
  'settings',
  'user',
  'key',
  'signing',
  'commit',
] as const;
const SHOWN = 3;

function rolesIn(remark: string | null, t: Translator): string {
  const named = (word: string): string => (`role.${word}` in messages ? t(`role.${word}` as PlainKey) : word);
  return (remark ?? '').split(', ').map(named).join(', ');
}

export default async function TrailPage(input: PageInput): Promise<ReactElement> {
  const { read, t, filters } = await visit('log:read', input);
  const query = trailQuerySchema.safeParse({ ...filters, limit: 50 }).data ?? notFound();
  const page = await orNotFound(read(listTrail, query));
  const actors = namedOptions([...(await read(listUsers)), ...(await read(listKeys)), COMMAND_LINE, SYSTEM]);
  const types = OBJECT_TYPES.map((type) => ({ value: type, label: t('log.objectType', { type }) }));
  const ids = page.items.flatMap(({ objects }) => idsOf(objects));
  const findings = byId(await read(findFindings, { id: ids }, t));
  type Entry = (typeof page.items)[number];
  const objectLines = ({ objects }: Entry): ReactNode[] => [
    ...objects
      .filter(({ kind }) => kind !== 'activity-version')
      .slice(0, SHOWN)
      .map(({ id, name }) => (
        <Link key={id} href={withQuery('/exports/trail', { objectId: id })}>
          {name ?? findings.get(id)?.headline ?? id.slice(0, 16)}
        </Link>
      )),
    ...(objects.length > SHOWN ? ['…'] : []),
  ];
  const position = ({ index, at }: Entry): ReactElement => (
    <span className="whitespace-nowrap">
      {t.time(at)}
      <div className="note">
        <a className="link" href={`/api/v1/log/inclusion?index=${index}`}>
          {t('log.proof', { index })}
        </a>
      </div>
    </span>
  );
  const deed = ({ action, remark }: Entry): ReactElement => (
    <>
      {`act.${action}` in messages ? t(`act.${action}` as PlainKey) : action}
      <div className="note line-clamp-3">{action.startsWith('user.') ? rolesIn(remark, t) : remark}</div>
    </>
  );
  return (
    <>
      <AreaHeader path="/exports/trail">
        <a className="button" download="checkpoint.json" href="/api/v1/log/checkpoint">
          {t('log.keepCheckpoint')}
        </a>
      </AreaHeader>
      <Filters
        filters={[
          { name: 'actorId', label: t('log.person'), blank: t('ui.all'), options: actors },
          { name: 'objectType', label: t('log.object'), blank: t('ui.all'), options: types },
          { name: 'from', label: t('settings.from'), kind: 'date' },
          { name: 'to', label: t('settings.until'), kind: 'date' },
        ]}
      />
      {filters.objectId && (
        <Notice tone="info">
          {t('log.oneObject')}{' '}
          <Link href={withQuery('/exports/trail', { ...filters, objectId: null, cursor: null })}>
            {t('search.all')}
          </Link>
        </Notice>
      )}
      <PagedTable
        page={page}
        empty={t('ui.noMatch')}
        columns={[
          [t('label.entry'), position],
          [t('log.person'), ({ actor }) => actor.name],
          [t('log.action'), deed],
          [t('log.object'), (entry) => <Lines lines={objectLines(entry)} />],
        ]}
      />
    </>
  );
}
