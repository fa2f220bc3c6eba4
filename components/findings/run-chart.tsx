import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { checkText } from '@/components/lineage/runs';
import { hasFailed } from '@/lib/lineage/run-facts';
import type { RunSummary } from '@/lib/lineage/runs';

const lengthOf = ({ startedAt, endedAt }: RunSummary): number =>
  startedAt && endedAt ? Date.parse(endedAt) - Date.parse(startedAt) : 0;
const CHECKS_SHOWN = 6;

function lookOf({ state, failedChecks }: RunSummary): { mark: string; colour: string } {
  if (hasFailed(state)) return { mark: '×', colour: 'text-bad' };
  return failedChecks.length > 0 ? { mark: '!', colour: 'text-warn' } : { mark: '', colour: 'text-edge/50' };
}

/** A bar per run, oldest first, and below it a line per check that marks the runs in which it failed. */
export async function RunChart({ runs: newestFirst }: { runs: RunSummary[] }): Promise<ReactElement> {
  const t = await translator();
  const runs = newestFirst.toReversed();
  const longest = Math.max(1, ...runs.map(lengthOf));
  const namesIn = (run: RunSummary): string[] =>
    run.failedChecks.map((check) => checkText({ ...check, expected: null, actual: null }, t));
  const cell = 'max-w-4 flex-1 text-center text-[10px] font-bold leading-3';
  return (
    <figure className="space-y-1.5">
      <div aria-hidden className="flex h-16 items-end gap-px">
        {runs.map((run) => {
          const { mark, colour } = lookOf(run);
          const title = `${t.time(run.startedAt ?? run.lastEventAt)}: ${t(`state.${run.state}`)}`;
          const height = 6 + (44 * Math.max(0, lengthOf(run))) / longest;
          return (
            <div key={run.id} title={title} className={`${cell} ${colour}`}>
              {mark}
              <div className="rounded-t-xs bg-current" style={{ height }} />
            </div>
          );
        })}
      </div>
      {[...new Set(newestFirst.flatMap(namesIn))].slice(0, CHECKS_SHOWN).map((check) => (
        <div key={check}>
          <div aria-hidden className="flex gap-px">
            {runs.map((run) => (
              <div
                key={run.id}
                className={`${cell} h-3 ${namesIn(run).includes(check) ? 'bg-warn text-page' : 'bg-wash'}`}
              >
                {namesIn(run).includes(check) && '!'}
              </div>
            ))}
          </div>
          <p className="note">
            {check}: {t('count.failed', { count: runs.filter((run) => namesIn(run).includes(check)).length })}
          </p>
        </div>
      ))}
      <figcaption className="note">
        {[runs[0], runs.at(-1)].map((run) => run && t.date(run.lastEventAt)).join(' – ')}:{' '}
        {t('finding.chart', { count: runs.length, failed: runs.filter(({ state }) => hasFailed(state)).length })}
      </figcaption>
    </figure>
  );
}
