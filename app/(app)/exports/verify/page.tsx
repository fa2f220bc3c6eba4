import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { ExportsHeader } from '@/components/export/exports-header';
import { VerifyDrop } from '@/components/export/verify-drop';

export const generateMetadata = titled('verify.title');

export default async function VerifyPage(): Promise<ReactElement> {
  const { t } = await visit('exports:read');
  return (
    <>
      <ExportsHeader path="/exports/verify" lead="verify.lead" t={t} />
      <VerifyDrop />
    </>
  );
}
