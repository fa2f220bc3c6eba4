import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import type { BodyOf } from '@/components/ui/api';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { languageField, plainOptions, textOptions } from '@/components/ui/options';

interface Props {
  request: Partial<BodyOf<'POST /exports'>>;
  label?: string;
  formats?: ('pdf' | 'html' | 'markdown')[];
}

/** Asks for a document other than the register. */
export async function DocumentDialog({ request, label, formats }: Props): Promise<ReactElement> {
  const t = await translator();
  const isYearly = request.document === 'year-report';
  const years = Array.from({ length: 6 }, (_, back) => String(new Date().getUTCFullYear() - back));
  const fields: (FieldOf<'POST /exports'> | false | undefined)[] = [
    isYearly && { name: 'year', label: t('year.year'), required: true, options: plainOptions(years) },
    formats && { name: 'format', label: t('label.format'), required: true, options: textOptions('format', formats, t) },
    languageField(t),
  ];
  return (
    <FormDialog
      label={label ?? t(isYearly ? 'year.report' : 'exports.new')}
      submit={t('exports.make')}
      route="POST /exports"
      fields={fields.filter((one) => one !== false && one !== undefined)}
      values={{ language: t.language }}
      fixed={{ format: 'pdf', ...request }}
      next="/exports"
    />
  );
}
