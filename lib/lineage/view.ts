import { selectNamespaces } from '@/db/queries/datasets';
import { selectChangesAfter } from '@/db/queries/documents';
import { selectHiddenNames } from '@/db/queries/hidden-names';
import { logSize } from '@/db/queries/log';
import type { Reader, Store } from '@/db/store';
import type { Visibility } from '@/db/visibility';
import { may, type Principal } from '@/lib/auth/permissions';
import { groupBy, pluck } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { oncePerText } from '@/lib/base/memo';
import { MASK } from '@/lib/openlineage/mask-sql';
import { type Redactor, redactorOf } from './redact';
import { hidesNamespace } from './visibility';

/** All that a page or a route gets of the database. */
export interface View {
  store: Store;
  /** Takes what is hidden out of a value that was read from `store`. */
  redact<T>(value: T): Promise<T>;
  /** Refuses input that names a hidden namespace, or sends a mask back. */
  admit(input: unknown): Promise<void>;
}

async function hiddenAmong(db: Reader, hides: Visibility['hides']): Promise<string[]> {
  return pluck(await selectNamespaces(db), 'namespace').filter(hides);
}

async function loadRedactor(db: Reader, hides: Visibility['hides']): Promise<Redactor> {
  const hidden = await hiddenAmong(db, hides);
  const { names, shared } = await selectHiddenNames(db, hidden);
  return redactorOf({ hides, hidden, names, words: pluck(names, 'name').filter((name) => !shared.has(name)) });
}

export async function viewOf(
  store: Store,
  principal: Pick<Principal, 'id' | 'roles' | 'hiddenNamespaces'>,
): Promise<View> {
  const { hiddenNamespaces: patterns = [], id } = principal;
  const hides = oncePerText(2 ** 20, (namespace) => patterns.some((one) => hidesNamespace(one, namespace)));
  const visibility: Visibility = {
    hidden: patterns.length > 0 ? await hiddenAmong(store, hides) : [],
    hides,
    ownerId: may(principal, 'findings:read-all') ? null : id,
    freeText: may(principal, 'events:raw'),
    caseExports: may(principal, 'cases:manage'),
  };
  if (patterns.length === 0)
    return { store: { ...store, visibility }, redact: async (value) => value, admit: async () => undefined };

  // An event that came during the read may have brought a new name.
  const redactorAt = oncePerText(100, () => loadRedactor(store, hides));
  const { mentions } = redactorOf({ ...visibility, names: [], words: [] });
  /** A form shows masks in the place of what is hidden, and saving it must not drop that. */
  const transaction: Store['transaction'] = (write) =>
    store.transaction(async (tx) => {
      const last = (await logSize(tx)) - 1;
      const result = await write(tx);
      for (const { before, after } of await selectChangesAfter(tx, last)) {
        const kept = groupBy(mentions(after), String);
        if (mentions(before).some((one) => !kept.get(one)?.pop())) throw new HttpError(403, 'refusal.holds-hidden');
      }
      return result;
    });
  return {
    store: { ...store, visibility, transaction },
    redact: async (value) => (await redactorAt(String(await logSize(store)))).redact(value),
    async admit(input) {
      if (JSON.stringify(input)?.includes(`"${MASK}"`)) throw new HttpError(403, 'refusal.holds-hidden');
      if (mentions(input).length > 0) throw new HttpError(403, 'refusal.veiled');
    },
  };
}
