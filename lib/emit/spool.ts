import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { apiAddress } from './api-address';
import { send } from './send';

export interface Server {
  /** Default: NACHWEIS_URL. */
  url?: string;
  /** Default: NACHWEIS_API_KEY. */
  apiKey?: string;
  /** Where events wait for the server. Default: NACHWEIS_SPOOL. */
  spool?: string;
}

const TIMEOUT_MS = 3000;

const complain = (text: string): boolean => process.stderr.write(`nachweis: ${text}\n`);

function settle({
  url = process.env.NACHWEIS_URL,
  apiKey = process.env.NACHWEIS_API_KEY ?? '',
  spool = process.env.NACHWEIS_SPOOL,
}: Server): { url?: string; apiKey: string; folder: string } {
  const base =
    spool ||
    (process.env.AWS_LAMBDA_FUNCTION_NAME
      ? join(tmpdir(), 'nachweis')
      : join(homedir(), '.local', 'state', 'nachweis'));
  // One folder per key, so that a staging event never goes out under a production key.
  return { url, apiKey, folder: join(base, createHash('sha256').update(apiKey).digest('hex').slice(0, 12)) };
}

function problemIn(body: string): { detail?: string; code?: string } {
  try {
    return JSON.parse(body) ?? {};
  } catch {
    return {};
  }
}

/** Resolves with the cause if the event itself was refused, and rejects if it is worth sending again. */
async function post(server: Server, event: string): Promise<string | null> {
  const { url, apiKey } = settle(server);
  if (!url) throw new Error('NACHWEIS_URL is not set');
  const headers = { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const { status, body } = await send(apiAddress(url, '/lineage'), headers, event, signal).catch(
    (error: NodeJS.ErrnoException) =>
      Promise.reject(new Error(signal.aborted ? 'no answer in time' : error.message || error.code)),
  );
  if (status >= 200 && status < 300) return null;
  const { detail = `HTTP ${status}`, code } = problemIn(body);
  // A proxy on the way has a 400 of its own, which says nothing about the event.
  if ((status === 400 && code) || status === 413 || code === 'refusal.namespace') return detail;
  throw new Error(detail);
}

/** Sends the waiting events, oldest first, until `deadline`. Returns how many still wait. Never rejects. */
export async function flush(server: Server = {}, deadline: number = Number.POSITIVE_INFINITY): Promise<number> {
  const { folder } = settle(server);
  const waiting = (await readdir(folder).catch(() => [])).filter((name) => name.endsWith('.json')).sort();
  for (const [index, name] of waiting.entries()) {
    if (Date.now() > deadline) return waiting.length - index;
    const file = join(folder, name);
    try {
      const refusal = await post(server, await readFile(file, 'utf8'));
      if (refusal) complain(`the server refused ${file}.refused: ${refusal}`);
      await (refusal ? rename(file, `${file}.refused`) : rm(file, { force: true }));
    } catch (error) {
      // Another process has sent it.
      if ((error as { code?: string }).code === 'ENOENT') continue;
      complain(`${waiting.length - index} events wait in ${folder}: ${(error as Error).message}`);
      return waiting.length - index;
    }
  }
  return 0;
}

/** Puts an event on disk, or where that fails, straight on the wire. Never rejects. */
export async function spool(server: Server, event: string): Promise<void> {
  const { folder } = settle(server);
  const file = join(folder, `${Date.now()}-${randomUUID()}`);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(file, event, { mode: 0o600, flush: true });
    await rename(file, `${file}.json`);
  } catch (error) {
    const cause = await post(server, event).catch((failure: Error) => failure.message);
    if (cause) complain(`an event is lost: ${(error as Error).message}; ${cause}`);
  }
}
