import { tallyRuns } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { groupBy } from '@/lib/base/collections';
import { isoTime } from '@/lib/base/time';
import { type Finding, headlineOf } from '@/lib/findings/findings';
import type { Translator } from '@/lib/language/translate';
import { asRuns, type Provenance, provenanceOf } from '@/lib/lineage/run-facts';
import type { Name } from '@/lib/openlineage/naming';
import type { Evidence } from '@/lib/register/dossier';

// Error messages and SQL can hold personal data and secrets, so no export carries them.

export interface CitedJob extends Name {
  runs: number;
  failed: number;
  latest: Provenance & { at: string; eventId: string };
}

export type CitedFinding = Finding & { headline: string };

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
        latest: { ...provenanceOf(run.facts), at: isoTime(run.firstSeen), eventId: run.eventId },
      });
  }
  return cited;
}

export function citeFinding(finding: Finding, t: Translator): CitedFinding {
  return { ...finding, headline: headlineOf(finding, t) };
}
