'use client';

import { signIn } from 'next-auth/react';
import type { ReactElement } from 'react';
import { useT } from '@/components/ui/language';
import { type Departure, retryPath } from '@/lib/auth/refusal';

export function ProviderButton({ next = '/', invitation = '' }: Departure): ReactElement {
  const t = useT();
  const leave = async (): Promise<void> => {
    // The server never sees a link's fragment, but the browser keeps it through the redirect.
    const departure = { next: next + location.hash, invitation };
    const result = await signIn('oidc', { ...departure, redirect: false, redirectTo: '/' });
    location.assign(result?.url ?? retryPath(departure, 'failed'));
  };
  return (
    <button type="button" className="button w-full justify-center" onClick={leave}>
      {t('auth.withProvider')}
    </button>
  );
}
