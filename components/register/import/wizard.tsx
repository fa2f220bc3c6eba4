'use client';

import type { ReactElement } from 'react';
import { Problem } from '@/components/ui/api';
import { Disclosure } from '@/components/ui/disclosure';
import { Checkbox, Field, type FormField, type Option } from '@/components/ui/field';
import { FileDrop } from '@/components/ui/file-drop';
import { ErrorLine } from '@/components/ui/form-errors';
import { useT } from '@/components/ui/language';
import { Lines, Link, Notice, Section } from '@/components/ui/page';
import { base64Of } from '@/components/ui/read-file';
import { pluck } from '@/lib/base/collections';
import { ENCODINGS } from '@/lib/base/encodings';
import { PreviewedActivities } from './activities';
import type { Editors } from './correction';
import { Mapping } from './mapping';
import { AlikeTerms, OrganisationOffer } from './offers';
import { useImport } from './use-import';

interface Props {
  targets: Option[];
  editors: Editors;
  entityFields: FormField[];
  limitMib: number;
}

export function ImportWizard({ targets, editors, entityFields, limitMib }: Props): ReactElement {
  const t = useT();
  const state = useImport();
  const { upload, result, problem, busy, done } = state;
  const { content, fileName } = upload;
  const choose = async (file: File | undefined): Promise<void> => {
    if (file && file.size > limitMib * 2 ** 20)
      state.refuse(new Problem({ detail: t('refusal.body-too-large', { limit: limitMib }) }));
    else if (file) await state.preview({ content: await base64Of(file), fileName: file.name });
  };
  const count =
    result?.activities.filter(({ outcome, leftOut }) => !leftOut && (outcome === 'create' || outcome === 'update'))
      .length ?? 0;
  const shown = done ? undefined : result;
  const garbled = problem?.code === 'refusal.import-encoding' || problem?.code === 'refusal.import-binary';
  const differs = shown?.activities.some(({ fields }) => fields.some(({ kept }) => kept));
  return (
    <>
      <FileDrop
        label={busy ? t('import.reading') : (!done && fileName) || t('import.drop')}
        accept=".xlsx,.xlsm,.ods,.xls,.csv,.tsv,.txt,.json"
        value=""
        small={Boolean(shown)}
        onFile={choose}
      />
      <ErrorLine error={problem?.message} />
      {!done && (garbled || upload.encoding || shown?.layout.encoding === 'windows-1252') && (
        <div className="max-w-sm">
          <Field
            field={{
              name: 'encoding',
              label: t('import.encoding'),
              hint: t('import.encodingHint'),
              options: ENCODINGS.map((value) => ({ value, label: value.toUpperCase() })),
            }}
            value={shown?.layout.encoding ?? upload.encoding}
            onChange={(chosen) =>
              state.preview({ content, fileName, encoding: ENCODINGS.find((one) => one === chosen) })
            }
          />
        </div>
      )}
      {done && (
        <Notice tone="good">
          {t('import.done', { count })} <Link href="/register">{t('import.toRegister')}</Link>
        </Notice>
      )}
      {shown && <Mapping state={state} layout={shown.layout} targets={targets} />}
      {shown && !shown.layout.unnamed && (
        <>
          {shown.remarks.length > 0 && (
            <Disclosure title={t('import.remarks')} detail={t('import.remarksKept')}>
              {() => <Lines lines={shown.remarks} className="pt-2 text-quiet" />}
            </Disclosure>
          )}
          {shown.organisation && <OrganisationOffer state={state} offer={shown.organisation} fields={entityFields} />}
          {shown.alike.length > 0 && <AlikeTerms state={state} alike={shown.alike} />}
          <Section
            title={t('import.preview')}
            action={
              <button
                type="button"
                className="button-primary"
                disabled={busy || Boolean(problem) || !shown.saves}
                onClick={state.save}
              >
                {shown.saves ? t('import.confirm', { count }) : t('import.nothing')}
              </button>
            }
          >
            {shown.skipped.length > 0 && (
              <Notice tone="warn">
                <Lines lines={shown.skipped.map(({ place, cause }) => t('import.skipped', { place, cause }))} />
              </Notice>
            )}
            {shown.absent.length > 0 && (
              <Notice tone="info">{t('import.absent', { names: t.list(pluck(shown.absent, 'name')) })}</Notice>
            )}
            {(upload.overwrite || differs) && (
              <Checkbox
                label={t('import.overwrite')}
                checked={upload.overwrite ?? false}
                onChange={() => state.preview({ ...upload, overwrite: !upload.overwrite })}
              />
            )}
            <PreviewedActivities key={content.length} state={state} activities={shown.activities} editors={editors} />
          </Section>
        </>
      )}
    </>
  );
}
