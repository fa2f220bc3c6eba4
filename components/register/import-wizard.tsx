'use client';

import { type ReactElement, useRef, useState } from 'react';
import { type BodyOf, callApi, Problem } from '@/components/ui/api';
import { Checkbox, Field, type Option } from '@/components/ui/field';
import { FileDrop } from '@/components/ui/file-drop';
import { ErrorLine } from '@/components/ui/form-errors';
import { useT } from '@/components/ui/language';
import { optionTags, plainOptions } from '@/components/ui/options';
import { Link, Notice, Section } from '@/components/ui/page';
import { base64Of } from '@/components/ui/read-file';
import { Table } from '@/components/ui/table';
import { problemOf } from '@/components/ui/use-api';
import { ENCODINGS } from '@/lib/base/encodings';
import type { ImportResult } from '@/lib/register/import/import-register';
import { ImportOutcome } from './import-outcome';

type Upload = BodyOf<'POST /register/imports'>;

interface Props {
  targets: Option[];
  legalBases: Option[];
  limitMib: number;
}

export function ImportWizard({ targets, legalBases, limitMib }: Props): ReactElement {
  const t = useT();
  const [upload, setUpload] = useState<Upload>({ content: '' });
  const [{ result, problem, busy, done }, setState] = useState<{
    result?: ImportResult;
    problem?: Problem;
    busy?: boolean;
    done?: boolean;
  }>({});
  const [fileName, setFileName] = useState<string>();
  const latest = useRef(0);
  const send = async (next: Upload, preview: boolean = true): Promise<void> => {
    const turn = ++latest.current;
    const shown = next.content === upload.content && next.encoding === upload.encoding ? result : undefined;
    setUpload(next);
    setState({ result: shown, busy: true });
    const body = { ...next, preview, language: t.language };
    const state = await callApi({ route: 'POST /register/imports', body }).then(
      (answer) => ({ result: answer, done: !preview }),
      (failure) => ({ result: shown, problem: problemOf(failure, t) }),
    );
    if (turn === latest.current) setState(state);
  };
  const choose = async (file: File | undefined): Promise<void> => {
    setFileName(file?.name);
    if (file && file.size > limitMib * 2 ** 20)
      setState({ problem: new Problem({ detail: t('refusal.body-too-large', { limit: limitMib }) }) });
    else if (file) await send({ content: await base64Of(file) });
  };
  const count = result?.activities.filter(({ outcome }) => outcome === 'create' || outcome === 'update').length ?? 0;
  const { layout } = result ?? {};
  const garbled = problem?.code === 'refusal.import-encoding' || problem?.code === 'refusal.import-binary';
  const mapping = upload.mapping ?? layout?.columns.map(({ target }) => target) ?? [];
  return (
    <>
      <FileDrop
        label={busy ? t('import.reading') : (fileName ?? t('import.drop'))}
        accept=".xlsx,.csv,.tsv,.txt,.json"
        value=""
        small={Boolean(result)}
        onFile={choose}
      />
      <ErrorLine error={problem?.message} />
      {!done && (garbled || upload.encoding || layout?.encoding === 'windows-1252') && (
        <div className="max-w-sm">
          <Field
            field={{
              name: 'encoding',
              label: t('import.encoding'),
              hint: t('import.encodingHint'),
              options: ENCODINGS.map((value) => ({ value, label: value.toUpperCase() })),
            }}
            value={layout?.encoding ?? upload.encoding}
            onChange={(chosen) => send({ content: upload.content, encoding: ENCODINGS.find((one) => one === chosen) })}
          />
        </div>
      )}
      {done && (
        <Notice tone="good">
          {t('import.done', { count })} <Link href="/register">{t('import.toRegister')}</Link>
        </Notice>
      )}
      {layout && !done && layout.kind !== 'table' && <Notice tone="info">{t(`import.layout.${layout.kind}`)}</Notice>}
      {layout && !done && layout.kind !== 'nachweis' && (
        <Section title={t('import.columns')}>
          {layout.kind === 'table' && (
            <div className="flex gap-3">
              {layout.sheets.length > 1 && (
                <Field
                  field={{
                    name: 'sheet',
                    label: t('import.sheet'),
                    required: true,
                    options: plainOptions(layout.sheets),
                  }}
                  value={upload.sheet ?? layout.sheet}
                  onChange={(sheet) => send({ content: upload.content, sheet: String(sheet) })}
                />
              )}
              <Field
                field={{ name: 'headerRow', label: t('import.headerRow'), kind: 'number' }}
                value={String(upload.headerRow ?? layout.headerRow)}
                onChange={(row) => send({ ...upload, mapping: undefined, headerRow: Math.max(1, Number(row)) })}
              />
            </div>
          )}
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
                    onChange={({ target }) =>
                      send({ ...upload, mapping: mapping.with(index, target.value as (typeof mapping)[number]) })
                    }
                  >
                    {optionTags(targets)}
                  </select>
                ),
              ],
            ]}
          />
          {layout.unnamed && <Notice tone="warn">{t('refusal.import-no-name')}</Notice>}
        </Section>
      )}
      {result && !layout?.unnamed && (
        <Section
          title={t(done ? 'import.result' : 'import.preview')}
          action={
            !done && (
              <button
                type="button"
                className="button-primary"
                disabled={busy || count === 0}
                onClick={() => send(upload, false)}
              >
                {t('import.confirm', { count })}
              </button>
            )
          }
        >
          {!done && (upload.overwrite || result.activities.some(({ outcome }) => outcome === 'kept')) && (
            <Checkbox
              label={t('import.overwrite')}
              checked={upload.overwrite ?? false}
              onChange={() => send({ ...upload, overwrite: !upload.overwrite })}
            />
          )}
          <ImportOutcome result={result} legalBases={legalBases} />
        </Section>
      )}
    </>
  );
}
