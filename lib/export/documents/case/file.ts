import { groupBy } from '@/lib/base/collections';
import type { Case, CaseHead } from '@/lib/cases/read';
import {
  activitiesInWords,
  BREACH_PARTS,
  type BreachField,
  blindSpots,
  breachValue,
  flowInWords,
  proofInWords,
  timeIn,
  titleOf,
} from '@/lib/cases/wording';
import type { PlainKey, Translator } from '@/lib/language/translate';
import { fullName } from '@/lib/openlineage/naming';
import type { Register } from '@/lib/register/activities/load-register';
import { FACTS, heldInWords, lineInWords } from '@/lib/register/answers/answers';
import { type Wording, wordingFor } from '@/lib/register/record/wording';
import { type Row, rowOf, type Worded, type WordedChapter } from '../worded';

const ROWS_PER_CHAPTER = 100;

export function breachRows(head: CaseHead, fields: readonly BreachField[], t: Translator): Row[] {
  return fields
    .filter((field) => head[field] !== null || !/^(delayReason|to|peopleToldAt)$/.test(field))
    .map((field) => rowOf(t(`case.${field}`), [breachValue(head, field, t)], t('form.unanswered')));
}

export function factRows({ facts }: Case, wanted: readonly (typeof FACTS)[number][], t: Translator): Row[] {
  return wanted
    .filter((fact) => facts[fact].length > 0 || fact === 'subjects' || fact === 'data')
    .map((fact) =>
      rowOf(
        t(`sheet.${fact}`),
        facts[fact].map((line) => lineInWords(line, t)),
        t('label.unknown'),
      ),
    );
}

/** The requester stays out, so that the proof can outlast the name. */
export function headRows(file: Case, t: Translator): Row[] {
  const { kind, receivedAt, dueAt, extension, closing, responsibleName, description } = file;
  const row = (label: string, ...lines: Parameters<typeof rowOf>[1]): Row => rowOf(label, lines, t('form.unanswered'));
  return [
    row(t(kind === 'breach' ? 'case.awareAt' : 'case.receivedAt'), timeIn(file, receivedAt, t)),
    row(
      t('case.deadline'),
      timeIn(file, dueAt, t),
      extension && t('case.extended', { date: t.date(extension.toldOn), reason: extension.reason }),
    ),
    row(
      t('label.status'),
      closing ? t('case.closedBy', { by: closing.by, time: t.time(closing.at) }) : t('case.status.open'),
      closing?.reason,
    ),
    row(t('case.responsible'), responsibleName),
    ...(kind === 'breach' ? [row(t('case.description'), description)] : []),
  ];
}

function datasetRow(one: Case['datasets'][number], { kind }: Case, wording: Wording): Row {
  const { t } = wording;
  const holds = one.holds.map((held) => lineInWords({ text: heldInWords(held, wording), source: held.source }, t));
  const lines = [
    fullName(one),
    kind !== 'erasure' && (one.impersonal ? t('answers.impersonal') : holds.join('; ') || t('label.unknown')),
    kind === 'access' && one.identifiers.length > 0 && `${t('case.identifiers')}: ${one.identifiers.join(', ')}`,
    proofInWords(one.proof, t),
  ];
  return rowOf(kind === 'breach' ? wording.term('system', one.system) : t(`copy.${one.state}`), lines, '');
}

export function fileOf(file: Case, { context }: Register, t: Translator): Omit<Worded, 'organisation'> {
  const { kind, closing, datasets, flows, checklist, files, history, unknown } = file;
  const wording = wordingFor(t, context.catalogue);
  const listed = (heading: string, rows: Row[]): WordedChapter[] =>
    Array.from(
      groupBy(rows.entries(), ([at]) => Math.floor(at / ROWS_PER_CHAPTER)),
      ([part, own]) => ({
        heading: part === 0 ? heading : undefined,
        rows: own.map(([, row]) => row),
      }),
    );
  const limits = [...(kind === 'erasure' ? blindSpots(file, t) : [t('case.blind.unreported')]), ...unknown];
  const chapters = [
    { rows: headRows(file, t) },
    ...(kind === 'breach'
      ? listed(t('case.decision'), breachRows(file, [...BREACH_PARTS.extent, ...BREACH_PARTS.decision], t))
      : []),
    ...(kind === 'erasure'
      ? []
      : listed(t('case.touched'), [
          ...factRows(file, FACTS, t),
          rowOf(t('sheet.activities'), activitiesInWords(file, t), t('form.none')),
        ])),
    ...listed(
      t(kind === 'erasure' ? 'case.copies' : 'label.datasets'),
      datasets.map((one) => datasetRow(one, file, wording)),
    ),
    ...listed(
      t('case.flows'),
      flows.map((one) => rowOf(t(`case.flow.${one.direction}`), [flowInWords(one, t)], '')),
    ),
    ...listed(
      t('case.checklist'),
      checklist.map(({ about, title, state, proof }) =>
        rowOf(t(`copy.${state}`), [t(`case.item.${about}`, { title }), proofInWords(proof, t)], ''),
      ),
    ),
    { heading: t('case.blind'), paragraphs: limits },
    ...listed(
      t('attachments.title'),
      files.map(({ sha256 }, at) => rowOf(String(at + 1), [`SHA-256 ${sha256}`], '')),
    ),
    ...listed(
      t('case.history'),
      history.map(({ at, by, action }) => rowOf(t.time(at), [`${t(`act.${action}` as PlainKey)}: ${by}`], '')),
    ),
  ];
  return {
    title: kind === 'erasure' && closing ? t('case.proofTitle', { number: file.number }) : titleOf(file, t),
    flag: closing ? undefined : t('case.status.open').toUpperCase(),
    chapters,
    data: { id: file.id, kind, status: file.status, dueAt: file.dueAt, datasets, flows, checklist },
  };
}
