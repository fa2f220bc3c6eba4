import type { ReactElement } from 'react';
import { offsetIn, orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { CaseActions } from '@/components/cases/actions';
import { CaseChecklist, CaseDatasets } from '@/components/cases/checklists';
import { breachField, detailFields } from '@/components/cases/fields';
import { Clock } from '@/components/cases/list';
import { AnswerFacts } from '@/components/register/answer';
import { AttachDialog } from '@/components/register/attach-dialog';
import { Fact, Lines, Link, Notice, PageHeader, Section, withQuery } from '@/components/ui/page';
import { ChangeDialog } from '@/components/ui/row-actions';
import { TableSection } from '@/components/ui/table';
import { pluck, uniqueBy } from '@/lib/base/collections';
import { asOfSchema, isoTime, momentMs } from '@/lib/base/time';
import { loadChoices } from '@/lib/cases/choices';
import { getCase } from '@/lib/cases/read';
import {
  activitiesInWords,
  BREACH_PARTS,
  blindSpots,
  breachValue,
  flowInWords,
  timeIn,
  titleOf,
} from '@/lib/cases/wording';
import type { PlainKey } from '@/lib/language/translate';
import { datasetIdOf } from '@/lib/lineage/identity';
import { ATTACHMENT_LIMIT_MIB } from '@/lib/register/attachments/attachment';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { wordingFor } from '@/lib/register/record/wording';

const ROUTE = 'PATCH /cases/{id}';

export default async function CasePage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, principal, filters } = await visit('app:use', input);
  const { id } = await input.params;
  const asOf = asOfSchema.safeParse(filters.asOf).data;
  const file = await orNotFound(read(getCase, principal, id, t, asOf));
  const {
    kind,
    receivedAt,
    responsibleId,
    memberIds,
    requester,
    subject,
    systems,
    description,
    extension,
    closing,
    frozenAt,
  } = file;
  const wording = wordingFor(t, await read(loadCatalogue));
  const editable = !frozenAt;
  const choices = editable && can('cases:manage') && (await read(loadChoices, t));
  const chosen = file.chosen.map((name) => ({ ...name, id: datasetIdOf(name) }));
  // A namespace is no longer offered once a system has been tied to it.
  const stated = systems.map((value) => ({ value, label: wording.term('system', value) }));
  const details = {
    receivedAt: kind === 'breach' ? receivedAt : receivedAt.slice(0, 10),
    datasetIds: pluck(chosen, 'id'),
    ...{ responsibleId, memberIds, requester, subject, systems, description },
  };
  const breachPart = (part: keyof typeof BREACH_PARTS): ReactElement => (
    <Section
      title={t(`case.${part}`)}
      action={
        choices && (
          <ChangeDialog
            title={t(`case.${part}`)}
            route={ROUTE}
            id={id}
            changesOnly
            fields={BREACH_PARTS[part].map((name) => breachField(name, t))}
            values={Object.fromEntries(BREACH_PARTS[part].map((name) => [name, file[name]?.toString()]))}
          />
        )
      }
    >
      <dl>
        {BREACH_PARTS[part].map((name) => (
          <Fact key={name} label={t(`case.${name}`)}>
            {breachValue(file, name, t) ??
              (name !== 'delayReason' && <span className="text-quiet">{t('form.unanswered')}</span>)}
          </Fact>
        ))}
      </dl>
    </Section>
  );
  return (
    <>
      <PageHeader
        title={titleOf(file, t)}
        above={<Link href="/cases">{t('nav.cases')}</Link>}
        lead={<Clock head={file} />}
      >
        {can('cases:manage') && asOf === undefined && <CaseActions head={file} />}
      </PageHeader>
      {frozenAt && <Notice tone="info">{t('case.frozen', { time: t.time(frozenAt) })}</Notice>}
      <Section
        title={t('case.details')}
        action={
          choices && (
            <ChangeDialog
              title={t('case.details')}
              route={ROUTE}
              id={id}
              changesOnly
              fields={detailFields(
                kind,
                { ...choices, systems: uniqueBy([...stated, ...choices.systems], ({ value }) => value) },
                t,
                chosen,
              )}
              values={details}
            />
          )
        }
      >
        <dl>
          <Fact label={t(kind === 'breach' ? 'case.awareAt' : 'case.receivedAt')}>{timeIn(file, receivedAt, t)}</Fact>
          <Fact label={t('case.deadline')}>
            {extension && t('case.extended', { date: t.date(extension.toldOn), reason: extension.reason })}
          </Fact>
          <Fact label={t('case.requester')}>{file.forgotten ? t('case.forgotten') : requester}</Fact>
          <Fact label={t('field.subject')}>{subject && wording.term('subject', subject)}</Fact>
          <Fact label={t('case.responsible')}>{file.responsibleName}</Fact>
          <Fact label={t(kind === 'breach' ? 'case.description' : 'case.notes')}>{description}</Fact>
          <Fact label={t('case.status.closed')}>
            {closing && `${closing.by}, ${t.time(closing.at)}: ${closing.reason}`}
          </Fact>
          <Fact
            label={t('attachments.title')}
            action={
              editable && (
                <AttachDialog
                  owner={{ caseId: id }}
                  title={titleOf(file, t)}
                  topics={[]}
                  limitMib={ATTACHMENT_LIMIT_MIB}
                />
              )
            }
          >
            {!file.forgotten && file.files.length > 0 && (
              <Lines
                lines={file.files.map((one, at) => (
                  <a key={one.id} className="link" href={`/api/v1/cases/${id}/files/${at + 1}`}>
                    {one.fileName}
                  </a>
                ))}
              />
            )}
          </Fact>
        </dl>
      </Section>
      {kind !== 'erasure' && (
        <Section title={t('case.touched')}>
          <AnswerFacts facts={file.facts} unknown={file.unknown} />
          <dl>
            <Fact label={t('sheet.activities')}>{activitiesInWords(file, t).join(' · ')}</Fact>
          </dl>
        </Section>
      )}
      {kind === 'breach' && breachPart('extent')}
      {kind === 'breach' && breachPart('decision')}
      <CaseDatasets file={file} editable={editable} wording={wording} cursor={offsetIn(filters.cursor)} />
      {kind === 'breach' && (
        <TableSection
          title={t('case.flows')}
          rows={file.flows}
          empty={t('case.noFlows', { until: t.time(isoTime(momentMs(file.to ?? receivedAt))) })}
          columns={[
            [t('label.type'), ({ direction }) => t(`case.flow.${direction}`)],
            [t('label.datasets'), (one) => <span className="wrap-anywhere">{flowInWords(one, t)}</span>],
          ]}
        />
      )}
      <CaseChecklist file={file} editable={editable} />
      {kind === 'erasure' && (
        <Section title={t('case.blind')}>
          <Lines lines={[...blindSpots(file, t), ...file.unknown]} className="wrap-anywhere text-quiet" />
        </Section>
      )}
      <TableSection
        title={t('case.history')}
        rows={file.history.toReversed()}
        columns={[
          [t('label.asOf'), ({ at }) => <Link href={withQuery(`/cases/${id}`, { asOf: at })}>{t.time(at)}</Link>],
          [t('log.action'), ({ action }) => t(`act.${action}` as PlainKey)],
          [t('label.by'), ({ by }) => by],
        ]}
      />
    </>
  );
}
