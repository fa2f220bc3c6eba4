'use client';

import { MenuIcon } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useT } from '@/components/ui/language';

/** On a phone the sidebar's content waits behind a button, and goes again with the page. */
export function Menu({ brand, children }: { brand: ReactNode; children: ReactNode }): ReactElement {
  const t = useT();
  const path = usePathname();
  const [openOn, setOpenOn] = useState<string>();
  const open = openOn === path;
  return (
    <>
      <div className="flex items-center justify-between px-2 md:pt-2">
        {brand}
        <button
          type="button"
          className="button md:hidden"
          aria-expanded={open}
          onClick={() => setOpenOn(open ? undefined : path)}
        >
          <MenuIcon size={16} /> {t('shell.menu')}
        </button>
      </div>
      <div className={`flex grow flex-col gap-4 ${open ? '' : 'max-md:hidden'}`}>{children}</div>
    </>
  );
}
