import { expect, it } from 'vitest';
import { translators } from '@/lib/language/translate';
import { catchUp } from '@/lib/projections/projector';
import { loadOutlines } from '@/lib/register/activities/outline';
import { event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { drawDataMap } from './data-map';
import { plainBox } from './drawing';
import { layOut } from './layout';

/** Points along a path of curves and level lines. */
function pointsOn(path) {
  const points = [];
  let at;
  for (const [, command, given] of path.matchAll(/([MCH])([^MCH]+)/g)) {
    const numbers = given.split(' ').map(Number);
    const end = command === 'H' ? [numbers[0], at[1]] : numbers.slice(-2);
    const [first, second] = command === 'C' ? [numbers.slice(0, 2), numbers.slice(2, 4)] : [at, end];
    for (let t = 0.05; at && t < 1; t += 0.05)
      points.push(
        [0, 1].map(
          (i) => (1 - t) ** 3 * at[i] + 3 * (1 - t) * t * ((1 - t) * first[i] + t * second[i]) + t ** 3 * end[i],
        ),
      );
    at = end;
  }
  return points;
}

const crossings = ({ boxes, arrows }) =>
  arrows.flatMap(({ id, path }) =>
    boxes
      .filter((box) =>
        pointsOn(path).some(([x, y]) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height),
      )
      .map(({ title }) => `${id} passes behind ${title}`),
  );

it('no arrow passes behind a box, whatever the graph', () => {
  let seed = 7;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let round = 0; round < 20; round++) {
    const boxes = Array.from({ length: 12 }, (_, at) => plainBox(`b${at}`, 'long name '.repeat(1 + below(6)), ''));
    const arrows = Array.from({ length: 20 }, (_, at) => ({
      id: `a${at}`,
      from: `b${below(12)}`,
      to: `b${below(12)}`,
    }));
    expect(crossings(layOut({ boxes, arrows: arrows.filter(({ from, to }) => from !== to) }))).toEqual([]);
  }
});

it('draws reads in, writes and transfers out, and 200 activities as groups that open', async () => {
  const { api, send, store } = installation();
  await api('POST /catalogues/system', { name: 'Shop', patterns: ['s3://shop'] });
  await api('POST /catalogues/system', { name: 'Lake', patterns: ['s3://lake'] });
  const [{ activityId }] = await send(
    event('COMPLETE', {
      purpose: 'copy',
      inputs: [{ namespace: 's3://shop', name: 'a' }],
      outputs: [{ namespace: 's3://lake', name: 'b' }],
    }),
  );
  await api(`PATCH /activities/${activityId}`, { transfers: [{ country: 'US', recipient: 'Mailer' }] });
  await catchUp(store);
  const register = await loadOutlines(store);
  const one = drawDataMap(register, {}, translators.en);
  const titleOf = (id) => one.boxes.find((box) => box.id === id).title;
  expect(one.arrows.map(({ from, to }) => `${titleOf(from)} → ${titleOf(to)}`).sort()).toEqual([
    'Shop → copy',
    'copy → Lake',
    'copy → Mailer',
  ]);
  expect([crossings(one), one.boxes.filter(({ x }) => x > one.border.x).map(({ title }) => title)]).toEqual([
    [],
    ['Mailer'],
  ]);

  const outlines = Array.from({ length: 200 }, (_, at) => ({
    ...register.outlines[0],
    id: `a${at}`,
    name: `Activity ${at}`,
    department: `Department ${at % 5}`,
    recipients: [{ recipient: `Firm ${at}`, observed: false }],
  }));
  const reached = new Set();
  const open = (query) => {
    const drawing = drawDataMap(
      { ...register, outlines },
      Object.fromEntries(new URLSearchParams(query)),
      translators.en,
    );
    expect([crossings(drawing), drawing.boxes.length < 30]).toEqual([[], true]);
    for (const { look, href, rank } of drawing.boxes) if (rank === 1) look === 'group' ? open(href) : reached.add(href);
  };
  open('');
  expect(reached.size).toBe(200);
});
