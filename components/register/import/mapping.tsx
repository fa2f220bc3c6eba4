'use client';

import type { ReactElement } from 'react';
import { Disclosure } from '@/components/ui/disclosure';
import { Field, type Option } from '@/components/ui/field';
import { useT } from '@/components/ui/language';
import { optionTags, plainOptions } from '@/components/ui/options';
import { Notice } from '@/components/ui/page';
import { Table } from '@/components/ui/table';
import type { Layout } from '@/lib/register/import/layout';
import type { Import, Upload } from './use-import';

interface Props {
  state: Import;
  layout: Layout;
  targets: Option[];
}

/** Which sheet, which header, and what each column is read as. */
export function Mapping({ state: { upload, preview }, layout, targets }: Props): ReactElement {
  const t = useT();
  const mapping = upload.mapping ?? layout.columns.map(({ target }) => target);
  // Other rows make other activities, so the corrections no longer apply.
  const reread = (change: Partial<Upload>): Promise<void> =>
    preview({ ...upload, mapping: undefined, corrections: undefined, ...change });
  const remap = (index: number, value: string): Promise<void> => {
    const next = mapping.with(index, value as (typeof mapping)[number]);
    const regroups = [mapping[index], value].some((one) =>
      /^(name|reference|department|purposes|role|entity)$/.test(one ?? ''),
    );
    return reread({ mapping: next, corrections: regroups ? undefined : upload.corrections });
  };
  const counts = { count: mapping.length, notes: mapping.filter((target) => target === 'notes').length };
  const controls = (): ReactElement => (
    <div className="space-y-2 pt-2">
      <div className="flex flex-wrap gap-3">
        {layout.sheets.length > 1 && (
          <Field
            field={{
              name: 'sheet',
              label: t('import.sheet'),
              required: true,
              options: [{ value: '', label: t('import.allSheets') }, ...plainOptions(layout.sheets)],
            }}
            value={upload.sheet}
            onChange={(sheet) => reread({ sheet: String(sheet) || undefined, headerRow: undefined })}
          />
        )}
        <Field
          field={{ name: 'headerRow', label: t('import.headerRow'), kind: 'number' }}
          value={String(upload.headerRow ?? layout.headerRow ?? '')}
          onChange={(row) => reread({ headerRow: row ? Math.max(1, Number(row)) : undefined })}
        />
      </div>
      <Table
        rows={layout.columns.map((column, index) => ({ ...column, index }))}
        columns={[
          [t('import.column'), ({ heading }) => heading],
          [t('import.sample'), ({ sample }) => <span className="text-quiet">{sample}</span>],
          [
            t('import.readAs'),
            ({ heading, index }) => (
              <select
                className="input"
                aria-label={`${t('import.readAs')}: ${heading}`}
                value={mapping[index]}
                onChange={({ target }) => remap(index, target.value)}
              >
                {optionTags(targets)}
              </select>
            ),
          ],
        ]}
      />
    </div>
  );
  return (
    <>
      {(layout.kind !== 'table' || layout.otherSheets.length > 0) && (
        <Notice tone="info">
          {layout.kind !== 'table' && <p>{t(`import.layout.${layout.kind}`)}</p>}
          {layout.otherSheets.length > 0 && <p>{t('import.otherSheets', { names: t.list(layout.otherSheets) })}</p>}
        </Notice>
      )}
      {layout.unnamed && <Notice tone="warn">{t('refusal.import-no-name')}</Notice>}
      {layout.kind !== 'nachweis' && (
        <Disclosure
          title={t('import.columns')}
          detail={t('import.columnCount', counts)}
          open={layout.unnamed || (layout.kind === 'table' && counts.notes > 0)}
        >
          {controls}
        </Disclosure>
      )}
    </>
  );
}
