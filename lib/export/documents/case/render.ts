import { momentMs } from '@/lib/base/time';
import { readCase } from '@/lib/cases/read';
import type { Rendered, Rendering } from '../kind';
import { renderWorded } from '../worded';
import { fileOf } from './file';
import { accessAnswer, letterOf } from './letters';

export function render(rendering: Rendering): Promise<Rendered> {
  const { caseId, letter, asOf, at } = rendering.order;
  return renderWorded(rendering, async (db, t) => {
    const { file, register } = await readCase(
      db,
      caseId ?? '',
      t,
      asOf && momentMs(asOf) < at ? momentMs(asOf) : undefined,
    );
    const organisation = register.context.entities[0]?.name ?? '';
    if (letter) return { organisation, ...letterOf(letter, file, register, t) };
    const own = fileOf(file, register, t);
    return {
      organisation,
      ...own,
      chapters: [...own.chapters, ...(file.kind === 'access' ? accessAnswer(file, register, t) : [])],
    };
  });
}
