import { tallyRuns } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { groupBy } from '@/lib/base/collections';
import { isoTime } from '@/lib/base/time';
import type { CheckedProvenance } from '@/lib/lineage/commit-check';
import { checkedProvenance, checksOf } from '@/lib/lineage/commit-check';
import { asRuns } from '@/lib/lineage/run-facts';
import type { Name } from '@/lib/openlineage/naming';
import type { Evidence } from '@/lib/register/dossier';

// Error messages and SQL can hold personal data and secrets, so no export carries them.

export interface CitedJob extends Name {
  runs: number;
  failed: number;
  latest: CheckedProvenance & { at: string; eventId: string };
}

export async function citeJobs(db: Reader, { jobs, footprints }: Evidence, until: number): Promise<CitedJob[]> {
  const byJob = groupBy(footprints, (one) => one.jobId);
  const cited: CitedJob[] = [];
  for (const { id, namespace, name } of jobs) {
    const { latest, ...counts } = await tallyRuns(
      db,
      (byJob.get(id) ?? []).map((one) => one.id),
      until,
    );
    const [run] = asRuns(latest ? [latest] : []);
    if (run)
      cited.push({
        namespace,
        name,
        ...counts,
        latest: {
          ...checkedProvenance(run.facts, (await checksOf(db, [run])).get(run.commitCheckId)),
          at: isoTime(run.firstSeen),
          eventId: run.eventId,
        },
      });
  }
  return cited;
}
