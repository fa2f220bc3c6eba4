import type { Transaction } from '../store';

/** A server that still runs on the file then gives no receipt for what the new database lacks. */
export async function refuseFurtherEntries(tx: Transaction): Promise<void> {
  const statement = `create trigger if not exists log_moved before insert on log
    begin select raise(abort, 'this installation has moved to PostgreSQL: set NACHWEIS_DATABASE_URL'); end`;
  await tx.run(statement);
}
