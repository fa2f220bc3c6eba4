import { z } from 'zod';
import { selectFormerDocumentIds } from '@/db/queries/documents';
import { selectFindingStates } from '@/db/queries/finding-states';
import { selectLatestOccurrences } from '@/db/queries/findings';
import type { Reader } from '@/db/store';
import { listUsers } from '@/lib/auth/users';
import { byId, pluck, required, sortBy } from '@/lib/base/collections';
import type { Collection, Revision } from '@/lib/evidence/documents';
import type { Translator } from '@/lib/language/translate';
import { jobIdOf } from '@/lib/lineage/identity';
import { getRuns, latestRuns, runSchema } from '@/lib/lineage/runs';
import { nameSchema } from '@/lib/openlineage/naming';
import { statedBy } from '@/lib/register/catalogues/context';
import { compatibilityDocuments, compatibilityId } from './decisions/compatibility';
import { commentDocuments, decisionDocuments, taskDocuments } from './decisions/decisions';
import { downstreamOf } from './downstream';
import type { Finding } from './finding';
import { decided, decidedSchema, decisionInWords, findingSchema } from './finding';
import { findingsWithIds } from './findings';
import { ruleOf } from './rules';

const entrySchema = z.object({ by: z.string(), at: z.string(), text: z.string() });

export const findingDetailSchema = findingSchema.extend({
  explanation: z.object({ why: z.string(), touches: z.string(), closes: z.string() }),
  runs: z.array(runSchema).describe('The latest occurrences'),
  history: z.array(runSchema).describe('The job’s latest runs, whatever became of them'),
  downstream: z.object({ datasets: z.array(nameSchema), activityIds: z.array(z.string()) }),
  decisions: z.array(decidedSchema),
  timeline: z.array(entrySchema).describe('Decisions, assignments and comments, newest first'),
});
export type FindingDetail = z.infer<typeof findingDetailSchema>;

const OCCURRENCES_SHOWN = 10;
const RUNS_SHOWN = 60;

/** Oldest first, with what was said under the finding's former ids. */
async function historyOf<Body>(db: Reader, documents: Collection<Body>, id: string): Promise<Revision<Body>[]> {
  const revisions: Revision<Body>[] = [];
  for (const one of [...(await selectFormerDocumentIds(db, documents.kind, [id])), id])
    revisions.push(...(await documents.history(db, one)));
  return sortBy(revisions, ({ at }) => at);
}

async function timelineOf(
  db: Reader,
  { id, subject: { activityId = '', sourceActivityId = '' } }: Finding,
  t: Translator,
): Promise<FindingDetail['timeline']> {
  const users = byId(await listUsers(db));
  const told = async <Body>(
    documents: Collection<Body>,
    key: string,
    text: (revision: Revision<Body>) => string,
  ): Promise<FindingDetail['timeline']> =>
    (await historyOf(db, documents, key)).map((one) => ({ ...statedBy(one), text: text(one) }));
  const entries = [
    ...(await told(decisionDocuments, id, (one) => decisionInWords(decided(one), t))),
    ...(await told(commentDocuments, id, ({ body }) => body.text)),
    ...(await told(taskDocuments, id, ({ body }) =>
      t('finding.assigned', {
        name: users.get(body.assigneeId ?? '')?.name ?? '–',
        date: body.dueOn ? t.date(body.dueOn) : '–',
      }),
    )),
    ...(await told(
      compatibilityDocuments,
      compatibilityId(activityId, sourceActivityId),
      ({ body }) => `${t('finding.compatibility')}: ${body.note}`,
    )),
  ];
  return sortBy(entries, ({ at }) => Date.parse(at)).reverse();
}

/** Reads a fixed number of runs, however often the finding has occurred. */
async function detailOf(db: Reader, finding: Finding, t: Translator): Promise<FindingDetail> {
  const { id, rule, subject } = finding;
  const { texts } = ruleOf(rule);
  const occurred = [
    ...(await selectLatestOccurrences(db, id, OCCURRENCES_SHOWN)),
    ...(await selectFindingStates(db, 'id', [id])),
  ];
  return {
    ...finding,
    explanation: { why: t.own(texts.why), touches: t.own(texts.touches), closes: t.own(texts.closes) },
    runs: await getRuns(db, [...new Set(pluck(occurred, 'runKey'))]),
    history: subject.job ? await latestRuns(db, jobIdOf(subject.job), RUNS_SHOWN) : [],
    downstream: await downstreamOf(db, subject),
    decisions: (await historyOf(db, decisionDocuments, id)).map(decided).reverse(),
    timeline: await timelineOf(db, finding, t),
  };
}

export async function getFinding(db: Reader, id: string, t: Translator): Promise<FindingDetail> {
  const [finding] = await findingsWithIds(db, [id], t);
  return detailOf(db, required(finding, 'finding'), t);
}
