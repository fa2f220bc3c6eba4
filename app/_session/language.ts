import { cookies, headers } from 'next/headers';
import { type Language, preferredLanguage } from '@/lib/language/languages';

export async function readerLanguage(): Promise<Language> {
  return preferredLanguage((await cookies()).get('language')?.value, (await headers()).get('accept-language'));
}
