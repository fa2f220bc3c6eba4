import { loadCatalogue } from '@/lib/register/catalogues/context';
import { isOverdue } from '@/lib/register/deletion/classes';
import { loadConcept, methodInWords, proofInWords } from '@/lib/register/deletion/concept';
import { periodInWords } from '@/lib/register/record/period';
import { wordingFor } from '@/lib/register/record/wording';
import type { Rendered, Rendering } from '../kind';
import { type Row, renderWorded, rowOf } from '../worded';

export function render(rendering: Rendering): Promise<Rendered> {
  return renderWorded(rendering, async (db, t) => {
    const { organisation, classes, categories } = await loadConcept(db, t);
    const { term } = wordingFor(t, await loadCatalogue(db));
    const row = (label: string, ...lines: (string | null)[]): Row => rowOf(label, lines, t('form.unanswered'));
    const chapters = [
      { paragraphs: [t('deletion.intro', { time: t.time(rendering.order.at) })] },
      ...classes.map((one) => ({
        heading: one.name,
        rows: [
          row(t('sheet.data'), one.categories.map((id) => term('data', id)).join('; ')),
          row(t('field.period'), periodInWords(one.period, t)),
          row(t('field.trigger'), one.trigger),
          row(t('deletion.law'), one.law),
          row(t('case.responsible'), one.responsible),
          row(t('deletion.method'), methodInWords(one, t), one.method),
          row(t('deletion.proof'), ...proofInWords(one, t)),
          row(
            t('label.status'),
            isOverdue(one, rendering.order.at) ? t('case.overdue') : t('case.dueOn', { time: t.date(one.dueAt) }),
          ),
        ],
      })),
      {
        heading: t('sheet.data'),
        rows: categories.map(({ name, classes: own, withoutPeriod }) =>
          row(
            name,
            own.join('; ') || t('deletion.noClass'),
            withoutPeriod.length > 0 ? `${t('deletion.withoutPeriod')}: ${withoutPeriod.join('; ')}` : null,
          ),
        ),
      },
    ];
    return { organisation, title: t('deletion.title'), chapters, data: { classes } };
  });
}
