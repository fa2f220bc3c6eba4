import type { Principal } from '@/lib/auth/permissions';
import { whyUnanswered } from '@/lib/base/outbound';
import { apiAddress } from '@/lib/emit/api-address';
import { COMMAND_LINE } from '@/lib/evidence/audit-events';
import { upgradedStore } from './local';

/** Calls an API route: on the server that NACHWEIS_URL names, or else on the data folder. */
export async function ask<Answer>(route: string, body?: unknown): Promise<Answer> {
  const { NACHWEIS_URL: url, NACHWEIS_API_KEY: key } = process.env;
  if (!url) {
    const { callDirectly } = await import('@/app/api/v1/_api/invoke');
    const principal: Principal = { ...COMMAND_LINE, roles: ['admin'], namespaces: null };
    return (await callDirectly(await upgradedStore(), principal, route, body)).result as Answer;
  }
  const [method, path = ''] = route.split(/ (.*)/s);
  const headers = { authorization: `Bearer ${key ?? ''}`, 'content-type': 'application/json' };
  const address = apiAddress(url, path);
  const response = await fetch(address, { method, headers, body: JSON.stringify(body) }).catch((error: Error) =>
    Promise.reject(new Error(`${url} does not answer: ${whyUnanswered(error, address)}`)),
  );
  const answer = await response
    .json()
    .catch(() => Promise.reject(new Error(`${url} answered HTTP ${response.status}, and not as Nachweis does.`)));
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

export function queryOf(values: Record<string, string | undefined>): string {
  return String(
    new URLSearchParams(Object.entries(values).filter((entry): entry is [string, string] => entry[1] !== undefined)),
  );
}
