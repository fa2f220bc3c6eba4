/** Figures are printed as they come, as rows of a Markdown table. */
export function report(work: string, figure: string, target?: [wanted: string, met: boolean]): void {
  console.log(`| ${work} | ${figure} | ${target ? `${target[0]}: ${target[1] ? 'met' : '**missed**'}` : ''} |`);
}

export const whole = (value: number): string => Math.round(value).toLocaleString('en');

export function ratio(value: number, bound: 'at least' | 'at most', limit: number): [string, boolean] {
  return [
    `${value.toFixed(2)}×, ${bound} ${Number(limit.toFixed(2))}×`,
    bound === 'at least' ? value >= limit : value <= limit,
  ];
}

export function under(value: number, limit: number, unit: string): [figure: string, target: [string, boolean]] {
  return [`${whole(value)} ${unit}`, [`under ${limit} ${unit}`, value < limit]];
}
