import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import type { Months } from '@/lib/explore/months';

/** A row of bars per series, because they are never added up. */
export async function Trend({ months, series }: Months): Promise<ReactElement> {
  const t = await translator();
  const most = Math.max(1, ...series.flatMap(({ counts }) => counts));
  const name = new Intl.DateTimeFormat(t.language, { month: 'short', timeZone: 'UTC' });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone it scrolls, and the keyboard has to reach it
    <div className="overflow-x-auto" tabIndex={0}>
      <table className="grid-table min-w-2xl table-fixed">
        <thead>
          <tr>
            <td className="w-44" />
            {months.map((month) => (
              <th key={month} scope="col">
                {name.format(new Date(month))}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {series.map(({ label, counts }) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {counts.map((count, at) => (
                <td key={months[at]}>
                  <div className="flex h-7 items-end gap-1.5 text-xs">
                    <div
                      className="min-h-px w-3 shrink-0 rounded-t-xs bg-accent"
                      style={{ height: `${(100 * count) / most}%` }}
                    />
                    <span className={count ? '' : 'text-quiet'}>{t.number(count)}</span>
                  </div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
