'use client';

import { signIn } from 'next-auth/react';
import type { ReactElement } from 'react';
import { useT } from '@/components/ui/language';

export function ProviderButton(): ReactElement {
  return (
    <button type="button" className="button w-full justify-center" onClick={() => signIn('oidc', { redirectTo: '/' })}>
      {useT()('auth.withProvider')}
    </button>
  );
}
