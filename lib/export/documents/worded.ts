import type { Reader } from '@/db/store';
import { type Translator, translators } from '@/lib/language/translate';
import { type Chapter, renderReport } from '../pdf/report';
import { readSealed } from '../signing/read-sealed';
import { signJson } from '../signing/sign-data';
import type { Rendered, Rendering } from './kind';

export type WordedChapter = Omit<Chapter, 'content'>;
export type Row = NonNullable<Chapter['rows']>[number];

/** A document whose record is its own text, with the `data` that the text is made of. As JSON it is a stored format. */
export interface Worded {
  organisation: string;
  title: string;
  flag?: string;
  chapters: WordedChapter[];
  data?: unknown;
}

/** `blank` stands where there is nothing to say. */
export function rowOf(label: string, lines: (string | false | null | undefined)[], blank: string): Row {
  const given = lines.flatMap((line) => (line ? line.split(/\n+/) : []));
  return { label, lines: given.length > 0 ? given : [blank] };
}

export async function renderWorded(
  { store, order }: Rendering,
  build: (db: Reader, t: Translator) => Promise<Worded>,
): Promise<Rendered> {
  const t = translators[order.language];
  const head = { format: `nachweis-${order.document}`, formatVersion: 1, exportId: order.id };
  const { record, seal, logSize } = await readSealed({ store, order }, async (db) => ({
    record: { ...head, ...(await build(db, t)) },
  }));
  return { bytes: await (order.format === 'json' ? signJson(record, seal) : renderReport(record, seal, t)), logSize };
}
