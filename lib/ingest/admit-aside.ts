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
  verdicts: string;
  packed: Joined;
}

/** The worker's side. */
export function admitJoined({ sender, events }: Call): Answer {
  const all = split(events).map((content) => admit({ sender, content }).incoming);
  const verdicts = all.map(
    (one): Verdict =>
      one instanceof HttpError
        ? { status: one.status, reason: one.reason }
        : { id: one.id, event: one.event, source: one.source },
  );
  return {
    verdicts: JSON.stringify(verdicts),
    packed: join(all.map((one) => (one instanceof HttpError ? Buffer.alloc(0) : one.packed))),
  };
}

const call = perProcess('admit', () => workerCalls<{ admitJoined: typeof admitJoined }>('admit', { youngMb: 6 }));

/** `admit` on a second thread, while this one commits. */
export async function admitAside(sender: Sender, events: Buffer[]): Promise<Admission[]> {
  const answer = await call('admitJoined', { sender, events: join(events) });
  const packed = split(answer.packed);
  return (JSON.parse(answer.verdicts) as Verdict[]).map((verdict, index) => ({
    sourceId: sender.id,
    incoming:
      'status' in verdict
        ? new HttpError(verdict.status, verdict.reason)
        : Object.assign(verdict, { bytes: required(events[index], 'event'), packed: required(packed[index], 'event') }),
  }));
}
