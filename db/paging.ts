export interface Slice {
  limit: number;
  offset: number;
}

/** Every row. */
export const UNPAGED: Slice = { limit: Number.MAX_SAFE_INTEGER, offset: 0 };
