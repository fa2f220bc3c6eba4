import { currentStore } from '@/lib/base/installation';
import { rebuildProgress } from '@/lib/ingest/rebuild';

export const dynamic = 'force-dynamic';

export async function GET(): Promise<Response> {
  return Response.json({ status: 'ok', rebuilding: (await rebuildProgress(currentStore())) !== undefined });
}
