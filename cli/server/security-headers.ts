import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';

/** Only scripts with this answer's nonce run. React sets style attributes, so inline styles stay allowed. */
export function setSecurityHeaders(request: IncomingMessage, response: ServerResponse): void {
  const policy = [
    "default-src 'self'",
    `script-src 'nonce-${randomBytes(16).toString('base64')}' 'strict-dynamic'`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
  // Next takes the nonce for its own scripts from the request.
  request.headers['content-security-policy'] = policy;
  response.setHeader('content-security-policy', policy);
  if (process.env.NACHWEIS_PUBLIC_URL?.startsWith('https:'))
    response.setHeader('strict-transport-security', 'max-age=31536000; includeSubDomains');
}
