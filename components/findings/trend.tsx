import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import type { Agenda } from '@/lib/findings/meetings/agenda';
import { KINDS } from '@/lib/findings/rule';

/** A row of bars per kind, because the kinds are never added up. */
export async function Trend({ trend }: { trend: Agenda['trend'] }): Promise<ReactElement> {
  const t = await translator();
  const most = Math.max(1, ...trend.flatMap((month) => KINDS.map((kind) => month[kind])));
  const name = new Intl.DateTimeFormat(t.language, { month: 'short', timeZone: 'UTC' });
  return (
    <table className="grid-table table-fixed">
      <thead>
        <tr>
          <td className="w-32" />
          {trend.map(({ month }) => (
            <th key={month} scope="col">
              {name.format(new Date(month))}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {KINDS.map((kind) => (
          <tr key={kind}>
            <th scope="row">{t(`kind.${kind}`)}</th>
            {trend.map((one) => (
              <td key={one.month}>
                <div className="flex h-7 items-end gap-1.5 text-xs">
                  <div
                    className="min-h-px w-3 rounded-t-xs bg-accent"
                    style={{ height: `${(100 * one[kind]) / most}%` }}
                  />
                  <span className={one[kind] ? '' : 'text-quiet'}>{t.number(one[kind])}</span>
                </div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
