import type { ReactElement, ReactNode } from 'react';
import { Preferences } from '@/components/shell/preferences';
import { Brand } from '@/components/shell/sidebar';

export default function EntranceLayout({ children }: { children: ReactNode }): ReactElement {
  return (
    <main className="mx-auto mt-[14vh] max-w-sm space-y-5 px-4">
      <Brand />
      <div className="card space-y-4 p-6">{children}</div>
      <div className="flex gap-5">
        <Preferences />
      </div>
    </main>
  );
}
