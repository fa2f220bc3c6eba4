/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  serverExternalPackages: [
    'better-sqlite3',
    'pg',
    'drizzle-orm',
    '@libpdf/core',
    '@peculiar/x509',
    'reflect-metadata',
    'pkijs',
    'prom-client',
    'nodemailer',
    'kafkajs',
  ],
  // A page takes memory only once somebody has opened it.
  experimental: { authInterrupts: true, preloadEntriesOnStart: false },
  // `npm run typecheck` does this.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'x-content-type-options', value: 'nosniff' },
        { key: 'referrer-policy', value: 'same-origin' },
      ],
    },
  ],
};
