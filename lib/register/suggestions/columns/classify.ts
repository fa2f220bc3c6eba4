import { categoryOfColumn } from './words';

/** The data category of each column that seems to hold personal data, by the column's name. */
export function classifyColumns(
  _table: string,
  columns: { name: string; type?: string | null; description?: string | null }[],
): Map<string, string> {
  const found = new Map<string, string>();
  for (const { name } of columns) {
    const category = categoryOfColumn(name);
    if (category) found.set(name, category);
  }
  return found;
}
