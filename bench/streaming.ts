import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { estateEvents, take } from './estate';
import { scratchFolder } from './installation';
import { BATCH } from './load';
import { finish, NACHWEIS, peakMb, serve } from './processes';
import { ratio, report, whole } from './report';

/** Peak memory of importing that many events from a file, and of a fresh server that exports them. */
async function roundTrip(count: number): Promise<Record<'import' | 'export', number>> {
  const folder = scratchFolder();
  const events = estateEvents();
  const file = join(folder, 'events.ndjson');
  let size = 0;
  for (let done = 0; done < count; done += BATCH) {
    const lines = `${take(events, BATCH).join('\n')}\n`;
    size += lines.length;
    appendFileSync(file, lines);
  }
  const imported = await finish(folder, NACHWEIS, 'import', file);
  const key = (await finish(folder, NACHWEIS, 'key', 'create', '--name', 'bench', '--role', 'admin')).output;
  const server = await serve(folder, NACHWEIS, 'serve', '--port', '0');
  const { body } = await fetch(`${server.url}/api/v1/events/export`, { headers: { authorization: `Bearer ${key}` } });
  for await (const chunk of body ?? []) size -= chunk.length;
  if (size !== 0) throw new Error(`the export differs from the imported file by ${size} bytes`);
  const figures = { import: imported.mb, export: peakMb(server.pid) };
  await server.stop();
  return figures;
}

export async function measureStreaming(count: number): Promise<void> {
  const small = await roundTrip(count / 10);
  const large = await roundTrip(count);
  for (const work of ['import', 'export'] as const) {
    report(
      `memory of the event ${work}, ${whole(count / 10)} → ${whole(count)} events`,
      `${whole(small[work])} → ${whole(large[work])} MB`,
      ratio(large[work] / small[work], 'at most', 1.5),
    );
  }
}
