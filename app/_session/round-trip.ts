// The way to the provider and back. Auth.js would forget the link that was opened, and the cause, when a sign-in fails.

import { cookies } from 'next/headers';
import type { NextRequest } from 'next/server';
import { type Departure, retryPath } from '@/lib/auth/refusal';
import { returnPath } from '@/lib/auth/return-path';
import { type Attempt, authFor, isHttps } from './next-auth';

/** As long as Auth.js keeps its own cookies for the trip. */
const TRIP_SECONDS = 15 * 60;

const cookieName = (): string => `${isHttps() ? '__Host-' : ''}nachweis.departure`;

function departureIn(form: string): Departure {
  const fields = new URLSearchParams(form);
  return { next: returnPath(fields.get('next')), invitation: fields.get('invitation') ?? '' };
}

function remembering(answer: Response, departure: Departure | null): Response {
  const value = encodeURIComponent(String(new URLSearchParams({ ...departure })));
  const lasting = `Max-Age=${departure ? TRIP_SECONDS : 0}${isHttps() ? '; Secure' : ''}`;
  const headers = new Headers(answer.headers);
  headers.append('set-cookie', `${cookieName()}=${value}; Path=/; HttpOnly; SameSite=Lax; ${lasting}`);
  return new Response(answer.body, { status: answer.status, headers });
}

export async function depart(request: NextRequest): Promise<Response> {
  const departure = departureIn(await request.clone().text());
  const attempt: Attempt = {};
  const answer = await authFor(attempt).handlers.POST(request);
  // Only past the check for forgery, or another site could plant its own invitation.
  return attempt.failure ? answer : remembering(answer, departure);
}

export async function arrive(request: NextRequest): Promise<Response> {
  const departure = departureIn((await cookies()).get(cookieName())?.value ?? '');
  const attempt: Attempt = {
    invitation: departure.invitation,
    reply: Object.fromEntries(request.nextUrl.searchParams),
  };
  const headers = new Headers((await authFor(attempt).handlers.GET(request)).headers);
  headers.set('location', attempt.failure ? retryPath(departure, attempt.failure) : returnPath(departure.next));
  return remembering(new Response(null, { status: 302, headers }), null);
}
