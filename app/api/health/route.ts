import { currentStore } from '@/lib/base/installation';
import { isRebuilding } from '@/lib/projections/projector';

export const dynamic = 'force-dynamic';

export async function GET(): Promise<Response> {
  return Response.json({ status: 'ok', rebuilding: await isRebuilding(currentStore()) });
}
