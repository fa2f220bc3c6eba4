import { expect, it } from 'vitest';
import { dateIn } from './date';

it.each([
  '2021-11-30',
  '2021/11/30',
  '30.11.2021',
  '30/11/2021',
  '11/30/2021',
  '30 Nov 2021',
  '30. November 2021',
  'November 30, 2021',
  '30th November 2021',
  '30-Nov-2021',
  '30 novembre 2021',
  '30. 11. 2021',
  '44530',
])('reads %s', (cell) => expect(dateIn(cell)).toBe('2021-11-30'));

it.each(['03/04/2026', '31.02.2026', 'Mai 2018', '2018', '1.2.18'])('does not guess at %s', (cell) =>
  expect(dateIn(cell)).toBeNull(),
);

it('reads German Excel’s March', () => expect(dateIn('1. Mrz 2021')).toBe('2021-03-01'));
