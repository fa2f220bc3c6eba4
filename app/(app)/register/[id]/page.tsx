import { redirect } from 'next/navigation';
import type { ReactElement, ReactNode } from 'react';
import { momentIn, orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { ExportDialog } from '@/components/export/export-dialog';
import { FindingLinks } from '@/components/findings/finding-links';
import { AskDialog } from '@/components/questionnaires/ask-dialog';
import { History, OpenItems } from '@/components/register/activity-aside';
import { MergeNotices, Outdated, StillRunning } from '@/components/register/activity-notices';
import { Advice, AdviceDialog } from '@/components/register/advice';
import { Attachments } from '@/components/register/attachments';
import { StatusBadge } from '@/components/register/badges';
import { Changes } from '@/components/register/changes';
import { DataFlow } from '@/components/register/data-flow';
import { Differences } from '@/components/register/differences';
import { activityOptions } from '@/components/register/form-fields';
import { ImpactBadge } from '@/components/register/impact-badge';
import { RecordEditor } from '@/components/register/record-editor';
import { type EditedField, RecordForm } from '@/components/register/record-form';
import { MergeAndSplit, StepButtons } from '@/components/register/steps';
import { FormDialog } from '@/components/ui/form-dialog';
import { peopleOptions } from '@/components/ui/options';
import { ButtonLink, Link, Notice, PageHeader, Section } from '@/components/ui/page';
import { listUsers } from '@/lib/auth/users';
import { isPending } from '@/lib/findings/decisions/decisions';
import { findFindings } from '@/lib/findings/findings';
import { isDeletable } from '@/lib/register/activities/delete';
import { mayDraft } from '@/lib/register/activities/edit';
import { editionsOf, latestEdition } from '@/lib/register/activities/edition';
import { getVersion, historyOf, mergedInto } from '@/lib/register/activities/history';
import { loadActivity } from '@/lib/register/activities/load-register';
import { activityNames } from '@/lib/register/activities/names';
import { standingOf } from '@/lib/register/activities/standing';
import { unscreenedHints } from '@/lib/register/assessments/screening';
import { listAttachments } from '@/lib/register/attachments/files';
import { flowOf } from '@/lib/register/evidence/flow';
import { compareEditions } from '@/lib/register/record/changes';
import { mayApprove } from '@/lib/register/record/settings';
import { wordingFor } from '@/lib/register/record/wording';

export default async function ActivityPage(input: PageInput): Promise<ReactElement> {
  const { read, principal, t, can, filters } = await visit('register:read', input);
  const { id } = await input.params;
  const { asOf, version } = filters;
  const successor = asOf ? null : await read(mergedInto, id);
  if (successor) redirect(`/register/${successor}`);
  const moment = momentIn(asOf);
  const activityView = await orNotFound(read(loadActivity, id, moment));
  const { activity, evidence } = activityView;
  const { catalogue } = activityView.context;
  const edition = version
    ? await orNotFound(read(getVersion, id, Number(version)))
    : latestEdition(activityView, catalogue);
  const [inForce, draft] = version ? [] : editionsOf(activityView, catalogue);
  const past = Boolean(asOf || version);
  const manages = can('register:manage');
  const acts = !past && !activity.mergingInto && mayDraft(principal, activity);
  const editable = acts && activity.status !== 'retired';
  const people = manages ? peopleOptions(await read(listUsers)) : [];
  const others =
    acts && manages ? activityOptions(await read(activityNames)).filter(({ value }) => value !== id) : null;
  const wording = wordingFor(t, catalogue);
  const findings = past ? [] : await read(findFindings, { activityId: [id] }, t);
  const editor = (field: EditedField): ReactNode =>
    editable && manages && <RecordEditor field={field} activityView={activityView} people={people} />;
  const files = await read(listAttachments, { activityId: id });
  const { approved, document } = activityView;
  const hints = approved ? unscreenedHints(document.record, approved.body.record, evidence, catalogue) : [];
  const cautions = [
    ...(hints.length > 0 ? [t('activity.approveScreening'), ...hints.map((hint) => t(`screeningHint.${hint}`))] : []),
    ...findings
      .filter((finding) => finding.rule === 'purpose-crossing' && isPending(finding))
      .map(({ headline }) => t('activity.approveFinding', { headline })),
  ];
  const beside = { activity, editable, wording };
  return (
    <>
      <PageHeader
        title={edition.record.name}
        above={<Link href="/register">{t('nav.register')}</Link>}
        lead={
          <>
            <StatusBadge status={edition.status} /> {standingOf(edition, t)}
          </>
        }
      >
        {can('exports:make') && !version && <ExportDialog activityId={id} asOf={asOf} />}
        {editable &&
          (manages ? (
            <AskDialog activityId={id} />
          ) : (
            <ButtonLink href={`/register/${id}/review`} label={t('reviews.edit')} />
          ))}
        {acts && <AdviceDialog activity={activity} />}
        {!past && !activity.mergingInto && (
          <StepButtons
            steps={['return', 'submit', 'approve']}
            activity={activity}
            cautions={cautions}
            approves={await read(mayApprove, principal)}
          />
        )}
      </PageHeader>
      {past && (
        <Notice tone="info">
          {moment === undefined ? t('activity.frozen') : t('register.asOf', { time: t.time(moment) })}{' '}
          <Link href={`/register/${id}`}>{t('activity.toPresent')}</Link>
        </Notice>
      )}
      {activity.remark && !version && (
        <Notice tone="warn">
          {t(activity.status === 'retired' ? 'activity.retiredBecause' : 'activity.remark', {
            reason: activity.remark,
          })}
        </Notice>
      )}
      {!version && <MergeNotices activity={activity} acts={acts && manages} />}
      <div className="grid grid-cols-1 gap-x-10 gap-y-8 lg:grid-cols-[minmax(0,1fr)_16rem]">
        <div className="space-y-8">
          <Advice activity={activity} edition={edition} />
          {!version && <StillRunning activity={activity} others={others} />}
          {!version && !draft && <Outdated activityView={activityView} acts={acts} />}
          {!version && <Differences list="differences" {...beside} />}
          {inForce && draft && (
            <Section
              card
              title={t('activity.changesSince', { version: inForce.version })}
              action={
                <Link href={`/register/${id}?version=${inForce.version}`}>
                  {t('activity.inForce', { version: inForce.version })}
                </Link>
              }
            >
              <Changes changes={compareEditions(inForce, draft, t)} />
            </Section>
          )}
          <RecordForm edition={edition} editor={editor} />
          {!version && evidence.jobs.length > 0 && (
            <Section title={t('flow.title')}>
              <DataFlow flow={flowOf(evidence.uses, catalogue, wording)} jobs={evidence.jobs} />
            </Section>
          )}
          {!version && <Differences list="setAside" {...beside} />}
        </div>
        <div className="space-y-7">
          {!version && <OpenItems activity={activity} wording={wording} />}
          {!past && activity.role === 'controller' && (
            <Section title={t('assessment.short')}>
              <ImpactBadge activity={activity} />
              <Link className="link block" href={`/register/${id}/assessment`}>
                {t('assessment.open')}
              </Link>
            </Section>
          )}
          {!past && (editable || files.length > 0) && (
            <Section title={t('attachments.title')}>
              <Attachments owner={{ activityId: id }} name={activity.name} files={files} editable={editable} />
            </Section>
          )}
          <FindingLinks findings={findings.filter(({ kind, status }) => kind !== 'gap' && status !== 'closed')} />
          <History
            id={id}
            history={(await read(historyOf, id)).filter(
              ({ at }) => Date.parse(at) <= (moment ?? Number.POSITIVE_INFINITY),
            )}
          />
          {acts && (
            <div className="flex flex-col items-start border-t border-rule pt-3">
              {editable && manages && (
                <Link href={`/register/${id}/review`} className="button-link">
                  {t('reviews.edit')}
                </Link>
              )}
              {others && editable && <MergeAndSplit activityView={activityView} others={others} />}
              <StepButtons quiet steps={['redraft', 'discard', 'retire']} activity={activity} />
              {manages && isDeletable(activity) && (
                <FormDialog
                  look="button-link"
                  label={t('activity.delete')}
                  intro={t('activity.deleteIntro')}
                  route="DELETE /activities/{id}"
                  id={id}
                  next="/register"
                />
              )}
            </div>
          )}
        </div>
      </div>
    </>
  );
}
