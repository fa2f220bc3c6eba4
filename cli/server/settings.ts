import { configuredProvider } from '@/lib/auth/single-sign-on';

const SECRET_LENGTH = 32;

/** Throws, naming the setting, before anything is opened. */
export function checkSettings({ NACHWEIS_PUBLIC_URL: address, NACHWEIS_SECRET: secret } = process.env): void {
  if (address && !(/^https?:\/\/[^/?#]+\/*$/.test(address) && URL.canParse(address)))
    throw new Error(
      `NACHWEIS_PUBLIC_URL is "${address}". Expected an address without a path, such as https://nachweis.example.com.`,
    );
  if (secret && secret.length < SECRET_LENGTH)
    throw new Error(
      `NACHWEIS_SECRET needs at least ${SECRET_LENGTH} characters. Make one with: openssl rand -base64 32`,
    );
  if (!['', 'true', 'false'].includes(process.env.NACHWEIS_REQUIRE_SECOND_FACTOR ?? ''))
    throw new Error('NACHWEIS_REQUIRE_SECOND_FACTOR is either true or false.');
  configuredProvider();
}
