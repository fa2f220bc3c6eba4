import type { ReactElement } from 'react';
import { type PageInput, visit } from '@/app/_session/visit';
import { DocumentDialog } from '@/components/export/document-dialog';
import { AreaHeader } from '@/components/shell/area-header';
import { FormDialog } from '@/components/ui/form-dialog';
import { Badge, dotted, Fact, Lines, Link, Notice, PageHeader, Section } from '@/components/ui/page';
import { Table, withNote } from '@/components/ui/table';
import { listNotices, type Notice as PrivacyNotice, readNotice } from '@/lib/register/notices/notices';

export default async function NoticesPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('register:read', input);
  const notices = await read(listNotices, t);
  const standing = ({ published, outdated }: PrivacyNotice): ReactElement =>
    published
      ? withNote(
          <Badge tone={outdated.length > 0 ? 'warn' : 'good'}>
            {t(outdated.length > 0 ? 'notices.outdated' : 'notices.current')}
          </Badge>,
          dotted(t('notices.published', { version: published.version, date: t.date(published.at) }), published.place),
        )
      : withNote(<Badge tone="plain">{t('notices.unpublished')}</Badge>, null);
  const open = notices.find(({ id }) => id === filters.id);
  if (!open)
    return (
      <>
        <AreaHeader path="/register/notices" />
        <Table
          rows={notices}
          empty={t('notices.empty')}
          columns={[
            [
              t('field.subject'),
              ({ id, name, activities }) =>
                withNote(
                  <Link href={`/register/notices?id=${id}`}>{name}</Link>,
                  t('count.activities', { count: activities }),
                ),
              'name',
            ],
            [
              t('activity.missing'),
              ({ missing }) => (
                <span className="text-quiet">
                  {missing.length > 0 ? t('count.activities', { count: missing.length }) : t('notices.complete')}
                </span>
              ),
            ],
            [t('label.status'), standing],
          ]}
        />
      </>
    );
  const { id, subject, entityId, name, digest, missing, outdated, published, activities } = open;
  return (
    <>
      <PageHeader
        title={t('privacy.title', { name })}
        above={<Link href="/register/notices">{t('notices.title')}</Link>}
        lead={standing(open)}
      >
        {can('register:manage') && published && (
          <FormDialog
            label={t('notices.withdraw')}
            intro={t('notices.withdrawIntro')}
            route="DELETE /notices/{id}"
            id={id}
          />
        )}
        {can('exports:make') && activities > 0 && (
          <DocumentDialog request={{ document: 'notice', subject, entityId }} formats={['pdf', 'html', 'markdown']} />
        )}
        {can('register:manage') && activities > 0 && (
          <FormDialog
            label={t('notices.publish')}
            submit={t('notices.publish')}
            intro={[t('notices.publishIntro'), ...(missing.length > 0 ? [t('notices.publishGaps')] : [])].join(' ')}
            look="button-primary"
            route="POST /notices"
            fixed={{ subject, entityId, seen: digest }}
            values={{ place: published?.place }}
            fields={[{ name: 'place', label: t('notices.place') }]}
          />
        )}
      </PageHeader>
      {outdated.length > 0 && (
        <Notice tone="warn">
          <Lines lines={outdated} />
        </Notice>
      )}
      {missing.length > 0 && (
        <Notice tone="info">
          <Lines lines={[t('notices.missingLead'), ...missing]} />
        </Notice>
      )}
      {(await read(readNotice, open, t)).map(({ heading, paragraphs, rows }, index) => (
        <Section key={String(index)} title={heading}>
          {paragraphs.map((text) => (
            <p key={text} className="max-w-3xl">
              {text}
            </p>
          ))}
          <dl className="empty:hidden">
            {rows.map(({ label, lines, missing }) => (
              <Fact key={label} label={label}>
                <Lines lines={lines} className={missing ? 'text-warn' : ''} />
              </Fact>
            ))}
          </dl>
        </Section>
      ))}
    </>
  );
}
