import { required } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { perProcess } from '@/lib/base/per-process';
import { workerCalls } from '@/lib/base/worker';
import type { IncomingEvent } from '@/lib/evidence/keep-events';
import { type Admission, admit, type Sender } from './admit';

/** Many small buffers cross between threads far more slowly than one. */
interface Joined {
  bytes: Uint8Array;
  lengths: number[];
}

const join = (parts: Buffer[]): Joined => ({ bytes: Buffer.concat(parts), lengths: parts.map(({ length }) => length) });

function split({ bytes, lengths }: Joined): Buffer[] {
  let start = bytes.byteOffset;
  return lengths.map((length) => {
    start += length;
    return Buffer.from(bytes.buffer, start - length, length);
  });
}

type Verdict = Omit<IncomingEvent, 'bytes' | 'packed'> | Pick<HttpError, 'status' | 'reason'>;

interface Call {
  sender: Sender;
  events: Joined;
}

interface Answer {
  /** As JSON, which is read faster than a structured clone. */
  verdicts: Joined;
  packed: Joined;
}

/** The worker's side. */
export function admitJoined({ sender, events }: Call): Answer {
  const packed: Buffer[] = [];
  // Each is written out at once. Kept until the last, the events would outlive the quick collections.
  const verdicts = split(events).map((content) => {
    const one = admit({ sender, content }).incoming;
    const isRefused = one instanceof HttpError;
    packed.push(isRefused ? Buffer.alloc(0) : one.packed);
    const verdict: Verdict = isRefused
      ? { status: one.status, reason: one.reason }
      : { id: one.id, event: one.event, source: one.source };
    return Buffer.from(JSON.stringify(verdict));
  });
  return { verdicts: join(verdicts), packed: join(packed) };
}

const call = perProcess('admit', () => workerCalls<{ admitJoined: typeof admitJoined }>('admit', { youngMb: 6 }));

/**
 * `admit` on a second thread, while this one commits. Its answer is read only when asked for: events that waited for
 * their turn as objects would outlive the quick collections.
 */
export async function admitAside(sender: Sender, events: Buffer[]): Promise<() => Admission[]> {
  const answer = await call('admitJoined', { sender, events: join(events) });
  const packed = split(answer.packed);
  return () =>
    split(answer.verdicts)
      .map((json): Verdict => JSON.parse(json.toString()))
      .map((verdict, index) => ({
        sourceId: sender.id,
        incoming:
          'status' in verdict
            ? new HttpError(verdict.status, verdict.reason)
            : Object.assign(verdict, {
                bytes: required(events[index], 'event'),
                packed: required(packed[index], 'event'),
              }),
      }));
}
