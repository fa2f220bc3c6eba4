import { z } from 'zod';
import { selectDatasets } from '@/db/queries/datasets';
import { isDirty } from '@/db/queries/dirty';
import { logSize } from '@/db/queries/log';
import type { Reader, Store, Transaction } from '@/db/store';
import { byId, required, sortedSet } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import type { IdentifiedEvent } from '@/lib/evidence/keep-events';
import { PENDING } from '@/lib/findings/decisions/decisions';
import type { Finding } from '@/lib/findings/finding';
import { findFindings } from '@/lib/findings/findings';
import { projectAll } from '@/lib/ingest/project-events';
import { warningMessage } from '@/lib/ingest/receipt';
import type { Translator } from '@/lib/language/translate';
import { resolveEvent } from '@/lib/lineage/naming/resolve-event';
import { loadRules } from '@/lib/lineage/naming/rules';
import { loadSchemas } from '@/lib/lineage/schemas';
import { LIMITS } from '@/lib/openlineage/limits';
import { parseEvent } from '@/lib/openlineage/parse-event';
import { project } from '@/lib/projections/projector';
import { loadRegister, type Register } from '@/lib/register/activities/load-register';
import { loadDatasetEvidence } from '@/lib/register/evidence/dataset-evidence';
import { wordingFor } from '@/lib/register/record/wording';
import { hintsFor } from '@/lib/register/suggestions/hints';
import { locateManifest } from '../dbt/locate';
import { manifestSchema } from '../dbt/manifest';
import type { Preview } from './answer';
import { compareActivities } from './compare';

export const proposedSchema = z
  .strictObject({
    events: z.array(z.unknown()).max(LIMITS.requestEvents).default([]).describe('OpenLineage events'),
    manifests: z.array(manifestSchema).max(100).default([]).describe('dbt’s manifest.json'),
    namespace: z
      .string()
      .trim()
      .min(1)
      .optional()
      .describe('The manifests’ warehouse, where several hold their tables'),
  })
  .refine(({ events, manifests }) => events.length + manifests.length > 0, {
    path: ['events'],
    message: 'expected at least one event or manifest',
  });
export type Proposed = z.infer<typeof proposedSchema>;

const WARNINGS_KEPT = 50;

/** As if they happened now, in their own order: an old event would yield to what its job has said since. */
async function readProposed(db: Reader, { events, manifests, namespace }: Proposed): Promise<IdentifiedEvent[]> {
  const texts = events.map((event) => JSON.stringify(event));
  for (const manifest of manifests)
    texts.push(...(await locateManifest(db, manifest, { namespace, asRuns: true })).events);
  const parsed = texts.map((text, index) => {
    try {
      return parseEvent(Buffer.from(text));
    } catch (error) {
      throw error instanceof HttpError
        ? new HttpError(400, 'refusal.field', { field: `events.${index}`, cause: error.message })
        : error;
    }
  });
  const earliest = parsed.reduce((first, { time }) => Math.min(first, time.ms), Number.POSITIVE_INFINITY);
  const shift = Math.max(0, Date.now() - earliest);
  return parsed.map((event) => ({
    id: randomId(),
    event: { ...event, time: { ...event.time, ms: event.time.ms + shift } },
  }));
}

interface State {
  logSize: number;
  /** Nothing was left to project. */
  caughtUp: boolean;
  register: Register;
  findings: Finding[];
  suggestions: Preview['suggestions'];
}

async function stateOf(db: Reader, datasetIds: string[], t: Translator): Promise<State> {
  const register = await loadRegister(db);
  const { catalogue } = register.context;
  const rootIds = (await selectDatasets(db, 'id', datasetIds)).map(({ rootId }) => rootId);
  const schemas = await loadSchemas(db, await selectDatasets(db, 'rootId', rootIds));
  const suggestions = [...(await loadDatasetEvidence(db, rootIds)).values()].flatMap((dataset) =>
    hintsFor(dataset, schemas.get(dataset.id) ?? [], catalogue).map(({ category, columns }) => ({
      dataset: required(dataset.names[0], 'name'),
      category,
      text: wordingFor(t, catalogue).term('data', category),
      columns,
    })),
  );
  return {
    logSize: await logSize(db),
    caughtUp: !(await isDirty(db)),
    register,
    findings: await findFindings(db, { status: PENDING }, t),
    suggestions,
  };
}

function compare(before: State, after: State, t: Translator): Omit<Preview, 'events' | 'warnings'> {
  const wording = wordingFor(t, after.register.context.catalogue);
  const activities = compareActivities(before.register, after.register, wording);
  const pending = byId(before.findings);
  const asked = ({ dataset, category }: Preview['suggestions'][number]): string => JSON.stringify([dataset, category]);
  const askedBefore = new Set(before.suggestions.map(asked));
  return {
    drifts: activities.some((one) => one.drifts),
    activities,
    findings: after.findings
      .filter(({ id }) => !pending.has(id))
      .map(({ rule, kind, severity, subject, headline, destination, details, activityId }) => ({
        rule,
        kind,
        severity,
        subject,
        headline,
        destination,
        details,
        activityId,
      })),
    suggestions: after.suggestions.filter((one) => !askedBefore.has(asked(one))),
  };
}

/** Carries the answer out of a transaction, which only an error rolls back. */
class Undone extends Error {
  readonly preview: Preview;

  constructor(preview: Preview) {
    super('a preview stores nothing');
    this.preview = preview;
  }
}

/** Projects the events into production by the one write path, looks at the result, and undoes it. */
export async function previewChanges(store: Store, proposed: Proposed, t: Translator): Promise<Preview> {
  const events = await readProposed(store, proposed);
  const rules = await loadRules(store);
  const datasetIds = sortedSet(
    events.flatMap((one) => resolveEvent(one, rules).names.map(({ dataset }) => dataset.id)),
  );
  // Emitters wait while the transaction lasts, so the present is read before it.
  const present = await store.snapshot((db) => stateOf(db, datasetIds, t));
  const projected = async (tx: Transaction): Promise<State> => {
    await project(tx, Number.MAX_SAFE_INTEGER);
    return stateOf(tx, datasetIds, t);
  };
  return store
    .transaction(async (tx): Promise<never> => {
      const caughtUp = present.logSize === (await logSize(tx)) && present.caughtUp;
      const before = caughtUp ? present : await projected(tx);
      const projections = await projectAll(tx, events);
      const warnings = [...projections, ...events.map(({ event }) => event)].flatMap((one) => one.warnings);
      throw new Undone({
        ...compare(before, await projected(tx), t),
        events: events.length,
        warnings: sortedSet(warnings.map(warningMessage).map(t.say)).slice(0, WARNINGS_KEPT),
      });
    })
    .catch((error) => (error instanceof Undone ? error.preview : Promise.reject(error)));
}
