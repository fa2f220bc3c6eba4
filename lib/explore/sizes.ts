/** A box's measures, which the layout, the canvas and the SVG share. */
export const SIZES = { width: 212, padding: 7, line: 16, marks: 20, row: 20 };
