import type { ReactElement, ReactNode } from 'react';
import { visit } from '@/app/_session/visit';
import { AskDialog } from '@/components/questionnaires/ask-dialog';
import { activityOptions } from '@/components/register/form-fields';
import { AreaHeader } from '@/components/shell/area-header';
import { FormDialog } from '@/components/ui/form-dialog';
import { languageField } from '@/components/ui/options';
import { Badge, Empty, Lines, Link, Notice } from '@/components/ui/page';
import { TableSection, withNote } from '@/components/ui/table';
import { groupBy, idsOf } from '@/lib/base/collections';
import { DAY_MS, isoDate } from '@/lib/base/time';
import { mailServer } from '@/lib/notifications/mail-server';
import { mailsOf } from '@/lib/notifications/questionnaires';
import { activityNames } from '@/lib/register/activities/names';
import { loadOverview } from '@/lib/register/activities/overview';
import { listQuestionnaires, type Questionnaire, USUAL_DAYS } from '@/lib/register/questionnaires/send';

const TONES = { waiting: 'warn', confirmed: 'good', changed: 'info', expired: 'plain', ended: 'plain' } as const;

export default async function ReviewsPage(): Promise<ReactElement> {
  const { read, t } = await visit('register:manage');
  const links = await read(listQuestionnaires);
  const mails = await read(mailsOf);
  const hasMail = await read(async (store) => (await mailServer(store)) !== undefined);
  const names = await read(activityNames);
  const values = {
    name: t('reviews.roundName', { year: isoDate(Date.now()).slice(0, 4) }),
    activityIds: idsOf((await read(loadOverview)).needs.review),
    expiresOn: isoDate(Date.now() + USUAL_DAYS * DAY_MS),
    language: t.language,
  };
  const sentTo = ({ id, email }: Questionnaire): ReactElement => {
    const own = mails.get(id) ?? [];
    const count = own.filter(({ status }) => status === 'delivered').length;
    const note = own.some(({ status }) => status === 'failed')
      ? t('reviews.mailFailed')
      : count > 0 && t('reviews.mails', { count });
    return withNote(email ?? <span className="text-quiet">{t('reviews.noAddress')}</span>, note);
  };
  const outcome = ({ status, answers, activityId }: Questionnaire): ReactElement => (
    <>
      <Badge tone={TONES[status]}>{t(`reviews.status.${status}`)}</Badge>
      <Lines
        className="note"
        lines={answers.map(({ by, at, activityId: id }) => (
          <>
            {!activityId && <Link href={`/register/${id}`}>{names.get(id)?.name}</Link>} {`${by}, ${t.date(at)}`}
          </>
        ))}
      />
    </>
  );
  const link = ({ open, url, expiresOn }: Questionnaire): ReactNode =>
    open && (
      <details className="max-w-64">
        <summary className="text-quiet">{t('reviews.link', { date: t.date(expiresOn) })}</summary>
        <pre className="select-all">{url}</pre>
      </details>
    );
  return (
    <>
      <AreaHeader path="/register/reviews">
        <FormDialog
          label={t('reviews.inviteOwner')}
          intro={t('reviews.inviteIntro')}
          route="POST /users"
          reveal="link"
          fixed={{ roles: ['owner'] }}
          fields={[
            { name: 'name', label: t('settings.personName'), required: true },
            { name: 'email', label: t('field.email'), kind: 'email', required: true },
          ]}
        />
        <AskDialog />
        <FormDialog
          label={t('reviews.start')}
          submit={t('reviews.start')}
          intro={t('reviews.startIntro')}
          look="button-primary"
          route="POST /questionnaires/rounds"
          values={values}
          fields={[
            { name: 'name', label: t('field.name'), required: true },
            { name: 'expiresOn', label: t('settings.expiresOn'), kind: 'date', required: true },
            languageField(t),
            { name: 'activityIds', label: t('sheet.activities'), kind: 'checks', options: activityOptions(names) },
          ]}
        />
      </AreaHeader>
      {!hasMail && <Notice tone="info">{t('reviews.noMail')}</Notice>}
      {links.length === 0 && <Empty>{t('reviews.empty')}</Empty>}
      {Array.from(
        groupBy(links, ({ round }) => round),
        ([round, own]) => (
          <TableSection
            key={round}
            title={round ?? t('reviews.single')}
            action={
              <span className="text-quiet">
                {t('reviews.progress', {
                  answered: own.filter(({ answers }) => answers.length > 0).length,
                  total: own.length,
                })}
              </span>
            }
            rows={own}
            columns={[
              [
                t('sheet.activity'),
                ({ activityId, name }) =>
                  activityId ? <Link href={`/register/${activityId}`}>{name ?? '–'}</Link> : t('reviews.newOnes'),
                'name',
              ],
              [t('reviews.sentTo'), sentTo, 'email'],
              [t('label.status'), outcome, 'status'],
              ['Link', link],
            ]}
            actions={({ id, name, open }) =>
              open && (
                <FormDialog
                  label={t('settings.revoke')}
                  title={name ?? t('reviews.newOnes')}
                  route="DELETE /questionnaires/{id}"
                  id={id}
                />
              )
            }
          />
        ),
      )}
    </>
  );
}
