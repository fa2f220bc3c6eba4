import { pack } from '@/db/packing';
import { HttpError } from '@/lib/base/http-error';
import { eventId } from '@/lib/evidence/event-id';
import type { IncomingEvent } from '@/lib/evidence/keep-events';
import { otherEnvironment } from '@/lib/openlineage/environment';
import { parseEvent } from '@/lib/openlineage/parse-event';
import { withoutSecrets } from '@/lib/openlineage/secrets';

export interface Sender {
  id: string;
  namespaces: string[] | null;
  environment?: string;
}

/** An event's bytes, or a refusal that was settled before there were any and is only to be noted. */
export interface Submission {
  sender: Sender;
  content: Buffer | HttpError;
}

export interface Admission {
  sourceId: string;
  incoming: IncomingEvent | HttpError;
}

function incomingOf(sender: Sender, bytes: Buffer): IncomingEvent {
  const environment = otherEnvironment(sender.environment);
  const event = parseEvent(bytes, environment);
  const namespace = (event.job?.name ?? event.datasets[0]?.sent)?.namespace ?? '';
  if (sender.namespaces && !sender.namespaces.includes(namespace)) {
    throw new HttpError(403, 'refusal.namespace', {
      namespace: withoutSecrets(namespace),
      allowed: sender.namespaces.join(', '),
    });
  }
  const source = environment ? `${sender.id}@${environment}` : sender.id;
  return { id: eventId(bytes, environment), event, bytes, packed: pack(bytes), source };
}

/** All the work on an event that needs no database, and so no write lock. */
export function admit({ sender, content }: Submission): Admission {
  try {
    return { sourceId: sender.id, incoming: content instanceof HttpError ? content : incomingOf(sender, content) };
  } catch (error) {
    if (error instanceof HttpError) return { sourceId: sender.id, incoming: error };
    throw error;
  }
}
