/** A box's measures, which the layout, the canvas and the SVG share. */
export const SIZES = { width: 232, head: 62, row: 20 };
