'use client';

import { createContext, type ReactElement, type ReactNode, use } from 'react';
import type { Language } from '@/lib/language/languages';
import { type Translator, translators } from '@/lib/language/translate';

const LanguageContext = createContext<Language>('en');

export function LanguageProvider({ language, children }: { language: Language; children: ReactNode }): ReactElement {
  return <LanguageContext value={language}>{children}</LanguageContext>;
}

export function useT(): Translator {
  return translators[use(LanguageContext)];
}
