import { notFound } from 'next/navigation';
import type { ReactElement, ReactNode } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { AreaHeader } from '@/components/shell/area-header';
import { Filters } from '@/components/ui/filters';
import { namedOptions } from '@/components/ui/options';
import { Link, Notice, withQuery } from '@/components/ui/page';
import { PagedTable, withNote } from '@/components/ui/table';
import { listKeys } from '@/lib/auth/keys';
import { listUsers } from '@/lib/auth/users';
import { COMMAND_LINE, SYSTEM } from '@/lib/evidence/audit-events';
import { trailQuerySchema } from '@/lib/evidence/trail';
import { messages } from '@/lib/language/catalogue';
import type { PlainKey, Translator } from '@/lib/language/translate';
import { type ToldEntry, tellTrail } from '@/lib/operation/told-trail';

const OBJECT_TYPES =
  `activity assessment questionnaire notice case deletion finding meeting export events jobs rule dataset
  catalogue entity settings user key connector signing commit`.split(/\s+/);

/** The sentence, with a link on each name that has a page. */
function linked({ sentence, links }: ToldEntry, t: Translator): ReactNode[] {
  let rest = sentence;
  const parts = links.flatMap(({ id, label, href }) => {
    const quoted = t('log.quoted', { name: label });
    const at = rest.indexOf(quoted);
    if (at < 0 || !href) return [];
    const before = rest.slice(0, at);
    rest = rest.slice(at + quoted.length);
    return [
      before,
      <Link key={id} href={href}>
        {quoted}
      </Link>,
    ];
  });
  return [...parts, rest];
}

function rolesIn(remark: string | null, t: Translator): string {
  const named = (word: string): string => (`role.${word}` in messages ? t(`role.${word}` as PlainKey) : word);
  return (remark ?? '').split(', ').map(named).join(', ');
}

export default async function TrailPage(input: PageInput): Promise<ReactElement> {
  const { read, t, filters } = await visit('log:read', input);
  const query = trailQuerySchema.safeParse({ ...filters, limit: 50 }).data ?? notFound();
  const page = await orNotFound(read(tellTrail, query, t));
  const actors = namedOptions([...(await read(listUsers)), ...(await read(listKeys)), COMMAND_LINE, SYSTEM]);
  const types = OBJECT_TYPES.map((type) => ({ value: type, label: t('log.objectType', { type }) }));
  const deed = (entry: ToldEntry): ReactElement =>
    withNote(linked(entry, t), entry.action.startsWith('user.') ? rolesIn(entry.remark, t) : entry.remark);
  const more = ({ index, links: [first] }: ToldEntry): ReactElement => (
    <>
      {first && !filters.objectId && (
        <Link href={withQuery('/exports/trail', { objectId: first.id })}>{t('log.about')}</Link>
      )}
      <a className="link" download={`proof-${index}.json`} href={`/api/v1/log/inclusion?index=${index}`}>
        {t('log.proof', { index })}
      </a>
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
          [t('log.time'), ({ at }) => t.time(at)],
          [t('log.action'), deed],
        ]}
        actions={more}
      />
    </>
  );
}
