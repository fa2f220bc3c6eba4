import { groupBy, required, uniqueBy } from '@/lib/base/collections';
import { type Box, plainBox, type Sketch } from './drawing';

/** Boxes of one column that are shown as one. */
export interface Fold extends Pick<Box, 'title' | 'subtitle' | 'href'> {
  ids: string[];
}

/** An arrow of the result stands for all that ran between its two ends' members. */
export function folded({ boxes, arrows }: Sketch, folds: Fold[]): Sketch {
  const foldOf = new Map(folds.flatMap((fold) => fold.ids.map((id) => [id, fold])));
  const idOf = (id: string): string => (foldOf.has(id) ? `fold-${foldOf.get(id)?.ids[0]}` : id);
  const shown = Array.from(
    groupBy(boxes, ({ id }) => idOf(id)),
    ([id, own]) => {
      const first = required(own[0], 'box');
      const fold = foldOf.get(first.id);
      if (!fold) return first;
      const marks = uniqueBy(
        own.flatMap((box) => box.marks),
        ({ label }) => label,
      );
      const { rank, outside } = first;
      return plainBox(id, fold.title, fold.subtitle, { look: 'group', href: fold.href, marks, rank, outside });
    },
  );
  const joined = Array.from(
    groupBy(arrows, ({ from, to }) => `${idOf(from)}.${idOf(to)}`),
    ([id, own]) => {
      const telling = own.find(({ look }) => look === 'observed') ?? required(own[0], 'arrow');
      const label = [...new Set(own.map((one) => one.label).filter(Boolean))].join(', ');
      return { ...telling, id, label, from: idOf(telling.from), to: idOf(telling.to) };
    },
  );
  return { boxes: shown, arrows: joined };
}
