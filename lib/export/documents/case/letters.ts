import { pluck, sortedSet } from '@/lib/base/collections';
import { isLate } from '@/lib/cases/case';
import { type Case, involvedIn } from '@/lib/cases/read';
import { timeIn } from '@/lib/cases/wording';
import type { Translator } from '@/lib/language/translate';
import type { Register } from '@/lib/register/activities/load-register';
import { withoutInternals } from '@/lib/register/catalogues/internals';
import { rowsOfController, rowsOfPart } from '@/lib/register/notices/text';
import { termsUsedBy } from '@/lib/register/record/terms';
import type { ExportRequest } from '../../request';
import { rowOf, type Worded, type WordedChapter } from '../worded';
import { breachRows, factRows } from './file';

type Letter = Pick<Worded, 'title' | 'chapters'>;

/** Art. 15(1) and (2), for each activity. A processor passes a request on, and does not answer it. */
export function accessAnswer(file: Case, register: Register, t: Translator): WordedChapter[] {
  return involvedIn(file, file, register)
    .filter(({ record }) => record.role === 'controller')
    .map(({ view, record }) => {
      const terms = termsUsedBy(record, register.context.catalogue).map(withoutInternals);
      const rows = rowsOfPart({ activityId: view.activity.id, record, terms }, t);
      return { heading: record.name, rows: rows.filter(({ label }) => label !== t('privacy.provision')) };
    });
}

/** Art. 33(3) and (4). */
function toAuthority(file: Case, t: Translator): Letter {
  const missing = t('privacy.missing');
  const facts = factRows(file, ['subjects', 'data', 'specialCategories', 'criminalData', 'processors'], t);
  const rows = [
    rowOf(t('case.awareAt'), [timeIn(file, file.receivedAt, t)], missing),
    rowOf(t('case.description'), [file.description], missing),
    ...breachRows(file, ['from', 'to', 'people', 'records'], t),
    ...facts,
    ...(isLate(file, Date.parse(file.notifiedAt ?? '') || Date.now())
      ? [rowOf(t('case.delayReason'), [file.delayReason], missing)]
      : []),
  ];
  return {
    title: t('letter.authority'),
    chapters: [
      { heading: t('letter.nature'), rows, paragraphs: file.unknown.length > 0 ? [t('letter.inPhases')] : [] },
      {
        heading: t('letter.consequences'),
        rows: breachRows(file, ['risk', 'consequences', 'measures', 'peopleDecision', 'peopleToldAt'], t),
      },
    ],
  };
}

const categoriesIn = ({ facts }: Case): string[] =>
  sortedSet(pluck([...facts.data, ...facts.specialCategories, ...facts.criminalData], 'text'));

/** Art. 34(2). */
function aboutBreach(file: Case, t: Translator): Letter {
  const row = (label: string, ...lines: (string | null)[]): ReturnType<typeof rowOf> =>
    rowOf(label, lines, t('privacy.missing'));
  const rows = [
    row(t('case.description'), file.description),
    row(t('letter.mayBeTouched'), ...categoriesIn(file)),
    row(t('case.consequences'), file.consequences),
    row(t('case.measures'), file.measures),
  ];
  return { title: t('letter.breach'), chapters: [{ paragraphs: [t('letter.breach.intro')], rows }] };
}

function aboutAccess(file: Case, register: Register, t: Translator): Letter {
  const processors = pluck(file.facts.processors, 'text');
  const unassigned = file.datasets.filter(({ activityIds, impersonal }) => activityIds.length === 0 && !impersonal);
  return {
    title: t('letter.access'),
    chapters: [
      {
        paragraphs: [t('letter.access.intro', { date: t.date(file.receivedAt) })],
        rows: [
          rowOf(t('privacy.data'), categoriesIn(file), t('privacy.missing')),
          ...(processors.length > 0 ? [rowOf(t('sheet.processors'), processors, '')] : []),
        ],
      },
      ...accessAnswer(file, register, t),
      ...(unassigned.length > 0
        ? [{ heading: t('letter.further'), paragraphs: [t('letter.further.missing', { count: unassigned.length })] }]
        : []),
      { heading: t('privacy.rights'), paragraphs: [t('letter.access.rights'), t('privacy.rights.complaint')] },
    ],
  };
}

/** Art. 12(3), 17 and 19. It claims only what the case shows. */
function aboutErasure({ datasets, checklist, receivedAt }: Case, t: Translator): Letter {
  const all = [...datasets, ...checklist.filter(({ about }) => about === 'system')];
  const reasons = sortedSet(
    all.flatMap(({ state, proof }) => (state === 'kept' && proof && 'note' in proof && proof.note) || []),
  );
  const recipients = checklist.filter(({ about }) => about === 'recipient');
  const told = (wanted: boolean): string[] =>
    pluck(
      recipients.filter(({ state }) => (state === 'confirmed') === wanted),
      'title',
    );
  const rows = [
    rowOf(t('letter.erasure.kept'), reasons, ''),
    rowOf(t('letter.erasure.told'), told(true), ''),
    rowOf(t('letter.erasure.untold'), told(false), ''),
  ].filter(({ lines }) => lines[0]);
  const isDone = all.length > 0 && all.every(({ state }) => state !== 'waiting');
  const outcome = !isDone
    ? 'pending'
    : all.every(({ state }) => state === 'kept')
      ? 'refused'
      : reasons.length > 0
        ? 'partly'
        : 'done';
  return {
    title: t('letter.erasure'),
    chapters: [
      { paragraphs: [t(`letter.erasure.${outcome}`, { date: t.date(receivedAt) })], rows },
      { heading: t('privacy.rights'), paragraphs: [t('letter.erasure.rights')] },
    ],
  };
}

function aboutExtension({ receivedAt, dueAt, extension }: Case, t: Translator): Letter {
  const values = {
    received: t.date(receivedAt),
    due: t.date(dueAt),
    reason: extension?.reason ?? t('privacy.missing'),
  };
  return { title: t('letter.extension'), chapters: [{ paragraphs: [t('letter.extension.text', values)] }] };
}

export function letterOf(
  to: NonNullable<ExportRequest['letter']>,
  file: Case,
  register: Register,
  t: Translator,
): Omit<Worded, 'organisation'> {
  const toPeople = {
    breach: () => aboutBreach(file, t),
    access: () => aboutAccess(file, register, t),
    erasure: () => aboutErasure(file, t),
  };
  const { title, chapters } =
    to === 'authority' ? toAuthority(file, t) : to === 'extension' ? aboutExtension(file, t) : toPeople[file.kind]();
  const rows = [
    ...rowsOfController({ controller: register.context.entities[0] ?? null }, t),
    ...(file.requester ? [rowOf(t('letter.to'), [file.requester], '')] : []),
    rowOf(t('letter.date'), [t.date(Date.now())], ''),
    rowOf(t('letter.reference'), [file.number], ''),
  ];
  return {
    title,
    flag: t('status.draft').toUpperCase(),
    chapters: [
      { rows },
      { paragraphs: [' ', t('letter.greeting')] },
      ...chapters,
      { paragraphs: [' ', t('letter.closing')] },
    ],
  };
}
