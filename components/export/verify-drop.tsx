'use client';

import { type ReactElement, useState } from 'react';
import { callApi } from '@/components/ui/api';
import { Field } from '@/components/ui/field';
import { FileDrop } from '@/components/ui/file-drop';
import { FormErrors } from '@/components/ui/form-errors';
import { useT } from '@/components/ui/language';
import { Badge, Notice } from '@/components/ui/page';
import { base64Of } from '@/components/ui/read-file';
import { useApi } from '@/components/ui/use-api';
import type { Report } from '@/lib/export/verifying/report';

const TONES = { holds: 'good', open: 'warn', fails: 'bad' } as const;
const VERDICTS = { passed: 'good', outdated: 'warn', failed: 'bad' } as const;

function verdictOn({ verified, checks }: Report): keyof typeof VERDICTS {
  if (!verified) return 'failed';
  return checks.some(({ code }) => code === 'verify.withdrawn' || code === 'verify.holdsErased')
    ? 'outdated'
    : 'passed';
}

export function VerifyDrop(): ReactElement {
  const t = useT();
  const api = useApi();
  const [trust, setTrust] = useState('');
  const [latest, setShown] = useState<Report & { name: string; trust: string }>();
  // A verdict holds for the fingerprint that it was made with.
  const shown = latest?.trust === trust ? latest : undefined;
  const [file, setFile] = useState<File>();
  const verify = async (chosen: File | undefined): Promise<void> => {
    setShown(undefined);
    setFile(chosen);
    if (chosen)
      api.send(
        callApi({ route: 'POST /verifications', body: { content: await base64Of(chosen), trust: trust || null } }),
        (report) => setShown({ ...report, name: chosen.name, trust }),
      );
  };
  return (
    <div className="max-w-3xl space-y-5">
      <FormErrors problem={api.problem}>
        <Field
          field={{ name: 'trust', label: t('verify.pin'), hint: t('verify.pinHint') }}
          value={trust}
          onChange={(value) => setTrust(String(value))}
        />
        <FileDrop label={t(api.busy ? 'import.reading' : 'verify.drop')} value="" onFile={verify} />
        {file && !shown && !api.busy && (
          <button type="button" className="button-primary" onClick={() => verify(file)}>
            {t('verify.again', { name: file.name })}
          </button>
        )}
      </FormErrors>
      <div role="status" className="space-y-2">
        {shown && (
          <Notice tone={VERDICTS[verdictOn(shown)]}>{t(`verify.${verdictOn(shown)}`, { name: shown.name })}</Notice>
        )}
        {shown?.checks.map(({ result, text }) => (
          <p key={text} className="flex items-start gap-3 wrap-anywhere">
            <span className="w-28 shrink-0">
              <Badge tone={TONES[result]}>{t(`verify.result.${result}`)}</Badge>
            </span>{' '}
            {text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, t.time)}
          </p>
        ))}
      </div>
    </div>
  );
}
