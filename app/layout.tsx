import './globals.css';

import { cookies } from 'next/headers';
import type { ReactElement, ReactNode } from 'react';
import { LanguageProvider } from '@/components/ui/language';
import { texts } from '@/lib/language/translate';
import { readerLanguage } from './_session/language';

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactElement> {
  const language = await readerLanguage();
  return (
    <html lang={language} data-theme={(await cookies()).get('theme')?.value}>
      <body>
        <LanguageProvider language={language} texts={texts[language]}>
          {children}
        </LanguageProvider>
      </body>
    </html>
  );
}
