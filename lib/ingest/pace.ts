/** Emitters wait for the step under way. Longer steps are quicker in all, so it takes them while nobody else writes. */
const SHARED_MS = 40;
const ALONE_MS = 200;
const ALONE_AFTER_MS = 2000;

export interface Pace {
  /** How many items the next step should take. */
  size: number;
  /** The step that has just ended, and the size of the log then. */
  took(ms: number, logSize: number): void;
}

/** Sizes the transactions of long work by the time that they take. */
export function pace(fewest: number, most: number): Pace {
  let grown = { logSize: -1, at: 0 };
  return {
    size: fewest,
    took(ms, logSize) {
      if (logSize !== grown.logSize) grown = { logSize, at: Date.now() };
      const allowed = Date.now() - grown.at < ALONE_AFTER_MS ? SHARED_MS : ALONE_MS;
      this.size = Math.max(fewest, Math.min(most, 2 * this.size, Math.round((this.size * allowed) / ms)));
    },
  };
}
