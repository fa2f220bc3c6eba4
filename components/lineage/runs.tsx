import type { ReactElement } from 'react';
import { Badge, Link, Table, type Tone } from '@/components/ui/page';
import type { Translator } from '@/lib/language/translate';
import type { RunSummary } from '@/lib/lineage/runs';

const STATE_TONES: Record<RunSummary['state'], Tone> = {
  COMPLETE: 'good',
  FAIL: 'bad',
  ABORT: 'bad',
  RUNNING: 'info',
  UNKNOWN: 'plain',
};
const SIGNATURE_TONES = { signed: 'good', unsigned: 'bad', unknown: 'plain' } as const;

export function StateBadge({ state, t }: { state: RunSummary['state']; t: Translator }): ReactElement {
  return <Badge tone={STATE_TONES[state]}>{t(`state.${state}`)}</Badge>;
}

export function Commit({
  provenance: { commit, signature },
  whole,
  t,
}: {
  provenance: RunSummary['provenance'];
  whole?: boolean;
  t: Translator;
}): ReactElement {
  if (!commit) return <span className="text-quiet">{t('label.unknown')}</span>;
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2 [overflow-wrap:anywhere]">
      {whole ? commit : commit.slice(0, 8)}{' '}
      <Badge tone={SIGNATURE_TONES[signature]}>{t(`signature.${signature}`)}</Badge>
    </span>
  );
}

export function checkText(
  { name, column, dataset, expected, actual }: RunSummary['failedChecks'][number],
  t: Translator,
): string {
  return [
    name,
    column,
    dataset?.name,
    expected && t('run.expected', { value: expected }),
    actual && t('run.actual', { value: actual }),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function RunTable({
  runs,
  linked = true,
  t,
}: {
  runs: RunSummary[];
  linked?: boolean;
  t: Translator;
}): ReactElement {
  const time = (run: RunSummary): string => t.time(run.startedAt ?? run.lastEventAt);
  return (
    <Table
      rows={runs}
      empty={t('job.noRuns')}
      columns={[
        [
          t('label.run'),
          (run) => (
            <span className="whitespace-nowrap">
              {linked ? <Link href={`/runs/${run.id}`}>{time(run)}</Link> : time(run)}
            </span>
          ),
        ],
        [t('label.status'), (run) => <StateBadge state={run.state} t={t} />],
        [t('label.commit'), (run) => <Commit provenance={run.provenance} t={t} />],
        [
          t('label.error'),
          (run) => (
            <span className="line-clamp-2 text-quiet [overflow-wrap:anywhere]">
              {[linked && run.error?.slice(0, 300), ...run.failedChecks.slice(0, 3).map((check) => checkText(check, t))]
                .filter(Boolean)
                .join('; ')}
            </span>
          ),
        ],
      ]}
    />
  );
}
