// Next's own inline scripts and styles need 'unsafe-inline'. Nothing may load from, or go to, another origin.
const POLICY =
  "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  serverExternalPackages: [
    'better-sqlite3',
    '@libpdf/core',
    '@peculiar/x509',
    'reflect-metadata',
    'pkijs',
    'prom-client',
    'nodemailer',
  ],
  experimental: { authInterrupts: true },
  // `npm run typecheck` does this.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'content-security-policy', value: POLICY },
        { key: 'x-content-type-options', value: 'nosniff' },
        { key: 'referrer-policy', value: 'same-origin' },
      ],
    },
  ],
};
