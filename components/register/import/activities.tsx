'use client';

import { type ReactElement, useState } from 'react';
import { Disclosure } from '@/components/ui/disclosure';
import { Checkbox } from '@/components/ui/field';
import { useT } from '@/components/ui/language';
import { Badge, Lines } from '@/components/ui/page';
import { Table } from '@/components/ui/table';
import type { Planned } from '@/lib/register/import/plan-activity';
import type { PreviewRow } from '@/lib/register/import/preview';
import { CorrectionDialog, correctionAt, type Editors, withCorrection } from './correction';
import type { Import } from './use-import';

const TONES = { create: 'good', update: 'info', unchanged: 'plain', kept: 'warn' } as const;
const FILTERS = ['all', 'doubtful', 'create', 'update', 'unchanged', 'kept'] as const;
const OPEN_UP_TO = 3;

const doubtsOf = ({ fields }: Planned): string[] => fields.flatMap(({ doubts }) => doubts);

interface Props {
  state: Import;
  editors: Editors;
}

function CellsAndResults({ state, editors, activity }: Props & { activity: Planned }): ReactElement {
  const t = useT();
  const { upload, preview } = state;
  const correction = correctionAt(upload, activity.place);
  const toggle = (choice: 'leaveOut' | 'asNew'): ReactElement => (
    <Checkbox
      label={t(`import.${choice}`)}
      checked={correction[choice] ?? false}
      onChange={() => preview(withCorrection(upload, { ...correction, [choice]: !correction[choice] }))}
    />
  );
  const cells = (row: PreviewRow): ReactElement => (
    <Lines
      className="whitespace-pre-line wrap-anywhere"
      lines={row.cells.map(({ heading, text }) => (
        <>
          <div className="note">{heading}</div>
          {text}
        </>
      ))}
    />
  );
  const result = ({ field, saved, was, kept, doubts }: PreviewRow): ReactElement => (
    <div className="space-y-1 whitespace-pre-line wrap-anywhere">
      <Lines lines={saved} className={saved.length > 1 ? 'list-disc pl-4' : ''} />
      {saved.length === 0 && <div className="text-quiet">{t(was || kept ? 'form.unanswered' : 'import.inNotes')}</div>}
      {was && <div className="note">{`${t('import.was')}: ${was.join('; ') || t('form.unanswered')}`}</div>}
      {kept && <Badge tone="warn">{t('import.outcome.kept')}</Badge>}
      {field in (correction.record ?? {}) && <Badge tone="info">{t('import.corrected')}</Badge>}
      <Lines lines={doubts} className="rounded bg-warn/10 px-2 py-1 text-warn empty:hidden" />
    </div>
  );
  return (
    <div className="space-y-2 py-2 [&_td:nth-child(1)]:w-1/5 [&_td:nth-child(2)]:w-1/3">
      <Table
        rows={activity.fields.map((row) => ({ ...row, id: row.field }))}
        columns={[
          [t('import.field'), ({ label }) => <span className="font-medium">{label}</span>],
          [t('import.cell'), cells],
          [t('import.saved'), result],
        ]}
        actions={(row) => {
          const editor = editors[row.field];
          return editor && <CorrectionDialog state={state} activity={activity} row={row} editor={editor} />;
        }}
      />
      {activity.missing.length > 0 && (
        <p className="text-quiet">{`${t('activity.missing')}: ${activity.missing.map((item) => t(`item.${item}`)).join(', ')}`}</p>
      )}
      <div className="flex flex-wrap gap-x-6">
        {toggle('leaveOut')}
        {(activity.outcome !== 'create' || correction.asNew) && toggle('asNew')}
      </div>
    </div>
  );
}

export function PreviewedActivities({ activities, ...props }: Props & { activities: Planned[] }): ReactElement {
  const t = useT();
  const [chosen, choose] = useState<(typeof FILTERS)[number]>('all');
  const isCorrected = ({ place }: Planned): boolean =>
    props.state.upload.corrections?.some((one) => one.place === place) ?? false;
  const matching = (filter: typeof chosen): Planned[] =>
    activities.filter(
      (one) => filter === 'all' || (filter === 'doubtful' ? doubtsOf(one).length > 0 : one.outcome === filter),
    );
  const labelOf = (filter: typeof chosen): string =>
    filter === 'all' ? t('ui.all') : filter === 'doubtful' ? t('import.doubtful') : t(`import.outcome.${filter}`);
  const fitting = new Set(matching(chosen));
  // A correction must not make its activity vanish from under the pointer.
  const shown = activities.filter((one) => fitting.has(one) || isCorrected(one));
  const badges = (activity: Planned): ReactElement => (
    <span className="inline-flex flex-wrap items-center gap-2">
      {activity.leftOut ? (
        <Badge tone="plain">{t('import.leftOut')}</Badge>
      ) : (
        <Badge tone={TONES[activity.outcome]}>{t(`import.outcome.${activity.outcome}`)}</Badge>
      )}
      {doubtsOf(activity).length > 0 && (
        <Badge tone="warn">{t('import.doubts', { count: doubtsOf(activity).length })}</Badge>
      )}
      <span className="note">
        {/^\d+$/.test(activity.place) ? t('import.row', { place: activity.place }) : activity.place}
      </span>
    </span>
  );
  return (
    <>
      <fieldset className="flex flex-wrap gap-2" aria-label={t('import.show')}>
        {FILTERS.filter((filter) => filter === chosen || matching(filter).length > 0).map((filter) => (
          <button
            key={filter}
            type="button"
            className="button aria-pressed:border-accent aria-pressed:text-accent"
            aria-pressed={filter === chosen}
            onClick={() => choose(filter)}
          >
            {`${labelOf(filter)} (${matching(filter).length})`}
          </button>
        ))}
      </fieldset>
      <ul>
        {shown.map((activity) => (
          <li key={activity.place} className="border-t border-rule py-1.5">
            <Disclosure title={activity.name} detail={badges(activity)} open={activities.length <= OPEN_UP_TO}>
              {() => <CellsAndResults {...props} activity={activity} />}
            </Disclosure>
          </li>
        ))}
      </ul>
    </>
  );
}
