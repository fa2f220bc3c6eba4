import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { VerifyDrop } from '@/components/export/verify-drop';
import { AreaHeader } from '@/components/shell/area-header';

export default async function VerifyPage(): Promise<ReactElement> {
  await visit('exports:read');
  return (
    <>
      <AreaHeader path="/exports/verify" />
      <VerifyDrop />
    </>
  );
}
