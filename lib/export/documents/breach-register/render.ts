import { sortBy } from '@/lib/base/collections';
import { caseDocuments } from '@/lib/cases/case';
import { readCase } from '@/lib/cases/read';
import { BREACH_PARTS, titleOf } from '@/lib/cases/wording';
import { listEntities } from '@/lib/register/catalogues/context';
import { breachRows, factRows, headRows } from '../case/file';
import type { Rendered, Rendering } from '../kind';
import { renderWorded, type WordedChapter } from '../worded';

export function render(rendering: Rendering): Promise<Rendered> {
  return renderWorded(rendering, async (db, t) => {
    const breaches = (await caseDocuments.all(db)).filter(({ body }) => body.kind === 'breach');
    const chapters: WordedChapter[] = [{ paragraphs: [t('case.register.intro', { count: breaches.length })] }];
    for (const { id } of sortBy(breaches, ({ body }) => body.receivedAt)) {
      const { file } = await readCase(db, id, t);
      const rows = [
        ...headRows(file, t),
        ...factRows(file, ['subjects', 'data', 'specialCategories', 'criminalData', 'systems', 'processors'], t),
        ...breachRows(file, [...BREACH_PARTS.extent, ...BREACH_PARTS.decision], t),
      ];
      chapters.push({ heading: titleOf(file, t), rows });
    }
    return { organisation: (await listEntities(db))[0]?.name ?? '', title: t('case.register'), chapters };
  });
}
