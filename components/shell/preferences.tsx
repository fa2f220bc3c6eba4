'use client';

import { Languages, LogOut, SunMoon } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { signOut } from 'next-auth/react';
import type { ReactElement } from 'react';
import { setCookie } from '@/components/ui/cookie';
import { useT } from '@/components/ui/language';

const CONTROL = 'flex min-h-7 items-center gap-2 text-quiet hover:text-ink';

export function Preferences({ signedIn }: { signedIn?: boolean }): ReactElement {
  const t = useT();
  const router = useRouter();
  const remember = (name: string, value: string): void => {
    setCookie(name, value);
    router.refresh();
  };
  const isDark = (): boolean =>
    (document.documentElement.dataset.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches && 'dark')) ===
    'dark';
  const other = t.language === 'de' ? 'en' : 'de';
  return (
    <>
      <button type="button" lang={other} className={CONTROL} onClick={() => remember('language', other)}>
        <Languages size={15} />
        {other === 'de' ? 'Deutsch' : 'English'}
      </button>
      <button type="button" className={CONTROL} onClick={() => remember('theme', isDark() ? 'light' : 'dark')}>
        <SunMoon size={15} />
        {t('shell.theme')}
      </button>
      {signedIn && (
        <button
          type="button"
          className={CONTROL}
          onClick={() => signOut({ redirect: false }).then(() => location.assign('/sign-in'))}
        >
          <LogOut size={15} />
          {t('shell.signOut')}
        </button>
      )}
    </>
  );
}
