import { z } from 'zod';
import type { Message } from '@/lib/language/translate';
import type { Warning } from '@/lib/openlineage/event';
import { nameSchema } from '@/lib/openlineage/naming';

export const receiptSchema = z.object({
  id: z.string(),
  index: z.int().describe("The event's position in the evidence log"),
  duplicate: z.boolean(),
  receivedAt: z.string(),
  activityId: z.string().nullable(),
  edges: z.int().describe("The dataset edges that the event's run now has"),
  datasets: z.array(nameSchema.extend({ known: z.boolean().describe('It was in the graph before') })),
  warnings: z.array(z.object({ code: z.string(), message: z.string() })),
});
export type Receipt = z.infer<typeof receiptSchema>;

export const batchAnswerSchema = z.object({
  status: z.enum(['success', 'partial_success']),
  summary: z.object({ received: z.int(), successful: z.int(), failed: z.int() }),
  failed_events: z.array(z.object({ index: z.int(), reason: z.string(), retriable: z.boolean() })),
  receipts: z.array(receiptSchema).describe('One per accepted event, in the order sent'),
});
export type BatchResponse = z.infer<typeof batchAnswerSchema>;

export function warningMessage({ code, values }: Warning): Message {
  return { key: `warning.${code}`, values };
}
