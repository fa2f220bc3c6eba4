import { z } from 'zod';

/** Part of the answer to a write that was made, but not quite as its maker expects. A form shows it before it closes. */
export const noticeSchema = z.object({ notice: z.string().nullable().describe('What the caller ought to know') });
