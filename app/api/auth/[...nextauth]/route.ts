import type { NextRequest } from 'next/server';
import { authFor } from '@/app/_session/next-auth';
import { arrive, depart } from '@/app/_session/round-trip';

export function GET(request: NextRequest): Promise<Response> {
  return request.nextUrl.pathname === '/api/auth/callback/oidc' ? arrive(request) : authFor({}).handlers.GET(request);
}

export function POST(request: NextRequest): Promise<Response> {
  return request.nextUrl.pathname === '/api/auth/signin/oidc' ? depart(request) : authFor({}).handlers.POST(request);
}
