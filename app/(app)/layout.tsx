import type { ReactElement, ReactNode } from 'react';
import { visit } from '@/app/_session/visit';
import { Sidebar } from '@/components/shell/sidebar';

export default async function AppLayout({ children }: { children: ReactNode }): Promise<ReactElement> {
  const { t } = await visit('account:own');
  return (
    <div className="md:flex">
      <a href="#content" className="button sr-only focus:not-sr-only focus:absolute focus:z-10">
        {t('shell.skip')}
      </a>
      <Sidebar />
      <main id="content" className="mx-auto min-w-0 max-w-7xl grow space-y-6 px-5 py-7 lg:px-9">
        {children}
      </main>
    </div>
  );
}
