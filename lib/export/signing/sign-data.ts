import {
  type Envelope,
  jsonEnvelope,
  signedText,
  textEnvelope,
  withCheckpointComment,
  workbookEnvelope,
} from './envelopes';
import { withSealPart } from './seal-part';
import type { Seal } from './sign-pdf';

const withCheckpoint = (record: object, { checkpoint }: Seal): Buffer =>
  Buffer.from(JSON.stringify({ ...record, checkpoint }, null, 2));

async function sign(envelope: Envelope, content: Buffer, { key }: Seal): Promise<Buffer> {
  const signature = await key.signer.sign(signedText(content), 'SHA-256');
  return envelope.wrap(content, Buffer.from(signature).toString('hex'));
}

export function signJson(record: object, seal: Seal): Promise<Buffer> {
  return sign(jsonEnvelope, withCheckpoint(record, seal), seal);
}

export function signWorkbook(workbook: Buffer, seal: Seal): Promise<Buffer> {
  return sign(workbookEnvelope, withSealPart(workbook, withCheckpoint({}, seal)), seal);
}

export function signText(text: string, seal: Seal): Promise<Buffer> {
  return sign(textEnvelope, withCheckpointComment(text, withCheckpoint({}, seal)), seal);
}
