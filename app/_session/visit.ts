import { headers } from 'next/headers';
import { forbidden, notFound, redirect } from 'next/navigation';
import { cache } from 'react';
import type { Store } from '@/db/store';
import { may, type Permission, type Principal } from '@/lib/auth/permissions';
import { detour, PATH_HEADER } from '@/lib/auth/return-path';
import { HttpError } from '@/lib/base/http-error';
import { currentStore } from '@/lib/base/installation';
import { logDenial } from '@/lib/base/log';
import { isNumericCursor } from '@/lib/base/page';
import { asOfSchema } from '@/lib/base/time';
import { type Translator, translators } from '@/lib/language/translate';
import { viewOf } from '@/lib/lineage/view';
import { isGated } from '@/lib/projections/gate';
import { catchUp, isRebuilding } from '@/lib/projections/projector';
import { readerLanguage } from './language';
import { signedInPerson } from './next-auth';

export interface Visitor {
  principal: Principal;
  t: Translator;
  can(permission: Permission): boolean;
}

type Filters = Record<string, string | undefined>;

export interface Visit extends Visitor {
  filters: Filters;
  /** Calls a query of `lib` as this visitor, and gives what they may see of its answer. */
  read<Rest extends unknown[], T>(query: (store: Store, ...rest: Rest) => Promise<T>, ...rest: Rest): Promise<T>;
}

export interface PageInput {
  params: Promise<{ id: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export const translator = cache(async (): Promise<Translator> => translators[await readerLanguage()]);

const openedPath = async (): Promise<string | null> => (await headers()).get(PATH_HEADER);

/** Who is looking, for a server component. It checks nothing and reads nothing: the page does that. */
export const visitor = cache(async (): Promise<Visitor> => {
  const principal = (await signedInPerson()) ?? redirect(detour('/sign-in', await openedPath()));
  return { principal, t: await translator(), can: (wanted) => may(principal, wanted) };
});

/** Every page starts here: a layout's check would not run again when the reader navigates. */
export async function visit(permission: Permission, input?: PageInput): Promise<Visit> {
  const { principal, t, can } = await visitor();
  if (!can(permission)) {
    if (principal.needsSecondFactor) redirect(detour('/account', await openedPath()));
    logDenial({
      what: permission,
      cause: 'refusal.forbidden',
      who: principal.id,
      from: (await headers()).get('x-forwarded-for'),
    });
    forbidden();
  }
  if (isGated(permission))
    await catchUp(currentStore()).catch((error) =>
      error instanceof HttpError ? redirect('/rebuilding') : Promise.reject(error),
    );
  const { store, redact } = await viewOf(currentStore(), principal);
  const read: Visit['read'] = async (query, ...rest) => {
    const answer = await query(store, ...rest);
    if (isGated(permission) && (await isRebuilding(store))) redirect('/rebuilding');
    return redact(answer);
  };
  return { read, principal, t, can, filters: input ? await filtersOf(input) : {} };
}

/** The URL's filters, each once and none empty. */
export async function filtersOf(input: PageInput): Promise<Filters> {
  const given = Object.entries(await input.searchParams);
  return Object.fromEntries(given.map(([name, value]) => [name, [value].flat()[0] || undefined]));
}

/** A date in the URL that cannot be read must not pass for today. */
export function momentIn(filter: string | undefined): number | undefined {
  return filter === undefined ? undefined : (asOfSchema.safeParse(filter).data ?? notFound());
}

/** The cursor of a list that a page cuts up itself. */
export function offsetIn(filter: string | undefined): string | undefined {
  return filter === undefined || isNumericCursor(filter) ? filter : notFound();
}

export function orNotFound<T>(loading: Promise<T>): Promise<T> {
  return loading.catch((error) =>
    error instanceof HttpError && error.status < 500 ? notFound() : Promise.reject(error),
  );
}
