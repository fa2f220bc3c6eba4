import type { ReactElement } from 'react';
import { translator, visitor } from '@/app/_session/visit';
import { Badge, dotted, Link, type Tone } from '@/components/ui/page';
import { Table } from '@/components/ui/table';
import type { Translator } from '@/lib/language/translate';
import { type CheckedProvenance, signatureInWords } from '@/lib/lineage/commit-check';
import type { RunSummary } from '@/lib/lineage/runs';

const STATE_TONES: Record<RunSummary['state'], Tone> = {
  COMPLETE: 'good',
  FAIL: 'bad',
  ABORT: 'bad',
  RUNNING: 'info',
  UNKNOWN: 'plain',
};

export async function StateBadge({ state }: { state: RunSummary['state'] }): Promise<ReactElement> {
  const t = await translator();
  return <Badge tone={STATE_TONES[state]}>{t(`state.${state}`)}</Badge>;
}

async function SignatureBadge({ provenance }: { provenance: CheckedProvenance }): Promise<ReactElement> {
  const t = await translator();
  const bad = provenance.signature === 'unsigned' || provenance.verdict === 'not-found';
  // A claim is not shown in the colour of a fact.
  const tone = provenance.verdict === 'good' ? 'good' : bad ? 'bad' : 'plain';
  return <Badge tone={tone}>{signatureInWords(provenance, t)}</Badge>;
}

async function Commit({ provenance }: { provenance: CheckedProvenance }): Promise<ReactElement> {
  const t = await translator();
  if (!provenance.commit) return <span className="text-quiet">{t('label.unknown')}</span>;
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2">
      {provenance.commit.slice(0, 8)} <SignatureBadge provenance={provenance} />
    </span>
  );
}

/** A key is named by its fingerprint alone: authors' names could amount to monitoring staff. */
export async function CommitDetails({ provenance }: { provenance: RunSummary['provenance'] }): Promise<ReactElement> {
  const t = await translator();
  const { commit, repository, claimed, signature, fingerprint, file } = provenance;
  if (!commit) return <span className="text-quiet">{t('label.unknown')}</span>;
  const notes = [
    claimed !== signature && claimed !== 'unknown' && t('commit.claimed', { claim: t(`signature.${claimed}`) }),
    file && t(`commit.file.${file}`),
    fingerprint,
    repository,
  ];
  return (
    <>
      <div className="wrap-anywhere">{commit}</div>
      <SignatureBadge provenance={provenance} />
      <div className="note">{notes.filter(Boolean).join('\n')}</div>
    </>
  );
}

export function checkText(
  { name, column, dataset, expected, actual, warns }: RunSummary['failedChecks'][number],
  t: Translator,
): string {
  return dotted(
    name,
    column,
    dataset?.name,
    expected && t('run.expected', { value: expected }),
    actual && t('run.actual', { value: actual }),
    warns && t('run.warns'),
  );
}

export async function RunTable({ runs }: { runs: RunSummary[] }): Promise<ReactElement> {
  const { t, can } = await visitor();
  const linked = can('lineage:read');
  const started = ({ id, startedAt, lastEventAt }: RunSummary): ReactElement => {
    const time = t.time(startedAt ?? lastEventAt);
    return <span className="whitespace-nowrap">{linked ? <Link href={`/runs/${id}`}>{time}</Link> : time}</span>;
  };
  const trouble = ({ error, failedChecks }: RunSummary): ReactElement => {
    const texts = [linked && error?.slice(0, 300), ...failedChecks.slice(0, 3).map((check) => checkText(check, t))];
    return <span className="line-clamp-2 text-quiet wrap-anywhere">{texts.filter(Boolean).join('; ')}</span>;
  };
  return (
    <Table
      rows={runs}
      empty={t('job.noRuns')}
      columns={[
        [t('label.run'), started],
        [t('label.status'), (run) => <StateBadge state={run.state} />],
        [t('label.commit'), (run) => <Commit provenance={run.provenance} />],
        [t('label.error'), trouble],
      ]}
    />
  );
}
