'use client';

import { createContext, type ReactElement, type ReactNode, use, useMemo } from 'react';
import { required } from '@/lib/base/collections';
import type { Language } from '@/lib/language/languages';
import type { Translator } from '@/lib/language/translate';
import { createTranslator, type Texts } from '@/lib/language/translator';

const LanguageContext = createContext<Translator | undefined>(undefined);

interface Props {
  language: Language;
  texts: Texts;
  children: ReactNode;
}

export function LanguageProvider({ language, texts, children }: Props): ReactElement {
  const t = useMemo(() => createTranslator(language, texts), [language, texts]);
  return <LanguageContext value={t}>{children}</LanguageContext>;
}

export function useT(): Translator {
  return required(use(LanguageContext), 'language');
}
