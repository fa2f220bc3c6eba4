import type { ReactElement } from 'react';
import type { Translator } from '@/lib/language/translate';
import type { Seal } from '../signing/sign-pdf';
import { TextRow } from './elements';

export function SignatureRows({ seal: { key, checkpoint }, t }: { seal: Seal; t: Translator }): ReactElement {
  const { subject, fingerprint, selfSigned } = key.certificate;
  return (
    <>
      <TextRow
        label={t('label.signature')}
        lines={[
          selfSigned ? t('pdf.signature') : t('pdf.signedBy', { subject }),
          `SHA-256 ${fingerprint.slice(0, 48)}\n${fingerprint.slice(48)}`,
        ]}
      />
      <TextRow
        label={t('log.checkpoint')}
        lines={[
          t('pdf.checkpoint', { size: checkpoint.size }),
          `${checkpoint.root.slice(0, 32)}\n${checkpoint.root.slice(32)}`,
        ]}
      />
    </>
  );
}
