import type { ReactElement } from 'react';
import type { Translator } from '@/lib/language/translate';
import type { Seal } from '../signing/sign-pdf';
import { FormRow, plainItems } from './elements';

export function SignatureRows({ seal: { key, checkpoint }, t }: { seal: Seal; t: Translator }): ReactElement {
  const { subject, fingerprint, selfSigned } = key.certificate;
  return (
    <>
      <FormRow
        label={t('label.signature')}
        items={plainItems([
          selfSigned ? t('pdf.signature') : t('pdf.signedBy', { subject }),
          `SHA-256 ${fingerprint.slice(0, 48)}\n${fingerprint.slice(48)}`,
        ])}
      />
      <FormRow
        label={t('log.checkpoint')}
        items={plainItems([
          t('pdf.checkpoint', { size: checkpoint.size }),
          `${checkpoint.root.slice(0, 32)}\n${checkpoint.root.slice(32)}`,
        ])}
      />
    </>
  );
}
