import type { ReactElement } from 'react';
import { groupBy } from '@/lib/base/collections';
import { decisionInWords, type Finding } from '@/lib/findings/finding';
import type { Translator } from '@/lib/language/translate';
import { signatureInWords } from '@/lib/lineage/commit-check';
import type { FlowEnd } from '@/lib/register/evidence/flow';
import { CELL_LENGTH, COLOURS, chunked, Sheet, type TableProps, Title, tableSheets, Words } from '../../pdf/elements';
import type { CitedJob } from './annex';
import type { Annex } from './document';
import { FlowPicture } from './flow-picture';

export type AnnexPart = Pick<Annex, 'jobs' | 'findings' | 'setAside'> & {
  organisation: string;
  name: string;
  flow: Annex['flow'] | null;
};

const ROWS_PER_SHEET = 120;

function jobRow({ name, namespace, runs, failed, latest }: CitedJob, t: Translator): string[][] {
  return [
    [name, namespace],
    [t.number(runs), ...(failed > 0 ? [t('count.failed', { count: failed })] : [])],
    [t.date(latest.at), `${t('label.event')} ${latest.eventId.slice(0, 12)}`],
    latest.commit ? [latest.commit.slice(0, 10), signatureInWords(latest, t)] : [t('label.unknown')],
  ];
}

function findingRow(finding: Finding, t: Translator): string[][] {
  const { headline, kind, severity, recovered, occurrences, lastSeen, status, decision } = finding;
  const labels = [t(`kind.${kind}`), t(`severity.${severity}`), recovered && t('finding.recovered')];
  const decided =
    decision?.status === status ? [`${decision.by}, ${t.date(decision.at)}: ${decisionInWords(decision, t)}`] : [];
  return [
    [headline, labels.filter(Boolean).join(' · ')],
    [t.number(occurrences), t.date(lastSeen)],
    [t(`findingStatus.${status}`), ...decided],
  ];
}

/** A system's datasets share a row, as many as fit a cell. */
function datasetRows({ system, datasets }: FlowEnd, access: string): string[][][] {
  return [...groupBy(datasets, (one) => one.namespace)].flatMap(([namespace, own]) => {
    const lines = own.map(({ name }) => `• ${name}`);
    const longest = lines.reduce((most, { length }) => Math.max(most, length + 1), 100);
    return chunked(lines, Math.max(1, Math.floor(CELL_LENGTH / longest))).map((some) => [
      [some.join('\n')],
      system === namespace ? [system] : [system, namespace],
      [access],
    ]);
  });
}

export function AnnexPages(props: AnnexPart & { t: Translator }): ReactElement {
  const { organisation, name, jobs, findings, setAside, flow, t } = props;
  const datasets = (['reads', 'writes'] as const).flatMap((side) =>
    (flow?.[side] ?? []).flatMap((end) => datasetRows(end, t(`flow.${side}`))),
  );
  const tables: TableProps[] = [
    {
      title: t('nav.findings'),
      columns: [
        [t('label.finding'), 5],
        [t('label.occurrences'), 2],
        [t('label.status'), 4],
      ],
      rows: findings.map((one) => findingRow(one, t)),
    },
    { title: t('activity.setAside'), columns: [[t('label.entry'), 1]], rows: setAside.map((text) => [[text]]) },
    {
      title: t('label.jobs'),
      columns: [
        [t('label.job'), 5],
        [t('label.runs'), 2],
        [t('label.lastRun'), 2.6],
        [t('label.commit'), 2.6],
      ],
      rows: jobs.map((job) => jobRow(job, t)),
    },
    {
      title: t('label.datasets'),
      columns: [
        [t('label.datasets'), 6],
        [t('field.system'), 4],
        [t('label.access'), 1.6],
      ],
      rows: datasets,
    },
  ];
  return (
    <>
      {tableSheets(tables, ROWS_PER_SHEET).map((content, index) => (
        <Sheet key={String(index)} left={organisation} right={`${t('pdf.annex')}: ${name}`}>
          {index === 0 ? <Title>{`${t('pdf.annex')}: ${name}`}</Title> : null}
          {index === 0 ? (
            <Words size={8} colour={COLOURS.quiet}>
              {t(findings.length > 0 ? 'pdf.annexIntro' : 'pdf.annexClean')}
            </Words>
          ) : null}
          {index === 0 && flow && datasets.length > 0 ? <FlowPicture name={name} flow={flow} t={t} /> : null}
          {content}
        </Sheet>
      ))}
    </>
  );
}
