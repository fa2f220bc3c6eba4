import { groupBy, pluck, required } from '@/lib/base/collections';
import type { Field } from '@/lib/openlineage/event';
import type { Catalogue } from '../catalogues/catalogue';
import { fromClaims, holdsNoPersonalData } from '../evidence/claims';
import type { DatasetEvidence } from '../evidence/dataset-evidence';
import { classifyColumns } from './columns/classify';

/** The category of personal data whose kind nobody has said. */
export const UNSPECIFIED = 'personal';

/** A category that a dataset may hold. */
export interface Hint {
  category: string;
  columns: string[];
  /** A tag says that it is personal, and not of what kind. */
  tagged: boolean;
}

export function knownCategories(dataset: DatasetEvidence, catalogue: Catalogue): string[] {
  return fromClaims(dataset, catalogue).flatMap(({ section, entry }) =>
    section === 'data' ? String(entry.category) : [],
  );
}

/** Whether the DPO has yet to be asked if the dataset holds a category. */
export function openQuestions(dataset: DatasetEvidence, catalogue: Catalogue): (category: string) => boolean {
  if (holdsNoPersonalData(dataset)) return () => false;
  const answered = new Set([
    ...knownCategories(dataset, catalogue),
    ...dataset.classifications.map(({ body }) => body.category),
  ]);
  return (category) => !answered.has(category);
}

/** What a dataset's own columns and PII tags hint at, and nobody has answered. */
export function hintsFor(dataset: DatasetEvidence, fields: Field[], catalogue: Catalogue): Hint[] {
  const claims = groupBy(dataset.claims, ({ field }) => field?.toLowerCase() ?? null);
  const says = (column: string | null, topic: string, value?: string): boolean =>
    (claims.get(column?.toLowerCase() ?? null) ?? []).some(
      (one) => one.topic === topic && one.value === (value ?? one.value),
    );
  const listed = new Set(fields.map(({ name }) => name.toLowerCase()));
  const unlisted = [...claims.values()].flatMap(([one]) =>
    one?.field && !listed.has(one.field.toLowerCase()) ? { name: one.field } : [],
  );
  const columns = [...fields, ...unlisted];
  const guessed = classifyColumns(required(dataset.names[0], 'name').name, columns);

  const found = columns.flatMap(({ name }) => {
    const tagged = says(name, 'pii', 'true');
    if (says(name, 'data_category') || (!tagged && says(name, 'pii', 'false'))) return [];
    const guess = guessed.get(name);
    const category = guess && catalogue.find('data', guess) ? guess : tagged ? UNSPECIFIED : undefined;
    return category ? { name, category, tagged } : [];
  });
  const byCategory = groupBy(found, ({ category }) => category);
  const hints = Array.from(
    byCategory,
    ([category, own]): Hint => ({
      category,
      columns: pluck(own, 'name'),
      tagged: own.some(({ tagged }) => tagged),
    }),
  );
  const unexplained =
    says(null, 'pii', 'true') && hints.length === 0 && knownCategories(dataset, catalogue).length === 0;
  const isOpen = openQuestions(dataset, catalogue);
  const all = unexplained ? [{ category: UNSPECIFIED, columns: [], tagged: true }] : hints;
  return all.filter(({ category }) => isOpen(category));
}
