import { cookies } from 'next/headers';
import type { ReactElement, ReactNode } from 'react';
import { visit } from '@/app/_session/visit';
import { Sidebar } from '@/components/shell/sidebar';
import { Tour } from '@/components/shell/tour';
import { listCases } from '@/lib/cases/read';
import { demoStory } from '@/lib/operation/demo-story';

export default async function AppLayout({ children }: { children: ReactNode }): Promise<ReactElement> {
  const { t, can, read, principal } = await visit('account:own');
  const hasCases = can('cases:manage') || (await read(listCases, principal)).length > 0;
  const tour = can('register:manage') && demoStory();
  return (
    <div className="md:flex">
      <a href="#content" className="button sr-only focus:not-sr-only focus:absolute focus:z-10">
        {t('shell.skip')}
      </a>
      <Sidebar hasCases={hasCases} />
      <main id="content" className="mx-auto min-w-0 max-w-7xl grow space-y-6 px-5 py-7 lg:px-9">
        {tour && <Tour story={tour} at={(await cookies()).get('tour')?.value} />}
        {children}
      </main>
    </div>
  );
}
