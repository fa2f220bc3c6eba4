import { expect, it } from 'vitest';
import { findingsOn } from '@/lib/findings/meetings/agenda';
import { seenOn } from '@/lib/findings/meetings/meetings';
import { event } from '@/lib/testing/events';
import { exported } from '@/lib/testing/exports';
import { installation, travelTo } from '@/lib/testing/installation';
import { judge, textOf } from '@/lib/testing/pdf';

const failure = (run, job, more) => event('FAIL', { run, at: run, job, purpose: 'p', ...more });
const minutesOf = (world, { id }) => exported(world, { format: 'pdf', meetingId: id });

it('a double click, a retried request and a second tab close one meeting', async () => {
  const { api, send } = installation();
  await send(failure(1, 'a'));
  const close = (more) => api('POST /meetings', { attendees: ['Chair'], ...more });
  const meetings = await Promise.all([close({ since: null }), close({ since: null }), close()]);
  expect(new Set(meetings.map(({ id }) => id)).size).toBe(1);
  await expect(close({ since: null, notes: 'From the other tab' })).rejects.toThrow(/already closed this meeting/);
  expect([(await api('GET /meetings')).length, (await api('GET /exports')).length]).toEqual([1, 1]);
  await close({ since: (await api('GET /meetings/agenda')).since });
  expect(await api('GET /meetings')).toHaveLength(2);
});

it('what came after the agenda was shown waits for the next meeting; a decision made since is in these minutes', async () => {
  travelTo('2026-03-03');
  const world = installation();
  const { api, send } = world;
  await send(failure(1, 'again'), failure(2, 'settled'));
  const shown = await api('GET /meetings/agenda');
  await send(failure(3, 'again'), failure(4, 'latecomer'));
  const { id } = findingsOn(shown).find(({ subject }) => subject.job?.name === 'settled');
  await api(`POST /findings/${id}/decisions`, { status: 'resolved', reason: 'In another tab' });
  const meeting = await api('POST /meetings', { attendees: ['Chair'], since: shown.since, seen: seenOn(shown) });
  expect(meeting.notice).toContain('2 findings arose or occurred again');
  const text = textOf(await minutesOf(world, meeting));
  expect([text.includes('In another tab'), text.includes('latecomer')]).toEqual([true, false]);
  expect((await api('GET /meetings/agenda')).topics).toMatchObject({
    new: [{ subject: { job: { name: 'latecomer' } } }],
    recurring: [{ subject: { job: { name: 'again' } } }],
  });
});

it('the minutes name every finding of an incident, with the whole reason', async () => {
  const world = installation();
  const jobs = ['first', 'second', 'third'];
  await world.send(...jobs.map((job, run) => failure(run, job, { parent: ['dag', 9] })));
  const ids = (await world.api('GET /findings?rule=run-failed')).map(({ id }) => id);
  await world.api('POST /findings/decisions', { ids, status: 'resolved', reason: `${'Because. '.repeat(400)}The end` });
  const text = textOf(await minutesOf(world, await world.api('POST /meetings', { attendees: ['Chair'] })));
  for (const job of jobs) expect(text).toMatch(new RegExp(`A run of ${job} failed.*The end`));
  expect([text.match(/Because/g).length, /and \d+ more/.test(text)]).toEqual([1200, false]);
});

it('prints names in the scripts of the world, and embeds only the typefaces that it needs', async () => {
  const world = installation();
  const print = async (attendees, notes) => minutesOf(world, await world.api('POST /meetings', { attendees, notes }));
  expect(judge(await print(['Erika Müller']), 'pdffonts')).not.toMatch(/Han|Arabic|Hebrew|Thai/);

  const plain = ['李明', '張偉', '山﨑さくら', 'サトウ', '김민준', 'สมชาย', 'राम'];
  const others = ['محمد عبد الله', 'Dr. דוד כהן (DPO)', 'प्रिया शर्मा, लक्ष्मी', 'علی\u200cرضا', 'น้ำทิพย์ ใจดี'];
  await world.send(failure(1, '顧客データ_집계'));
  const pdf = await print([...plain, ...others], `${'个人数据的处理，'.repeat(20)}\n${'مرحبا بالعالم '.repeat(12)}\n𓀀`);
  const text = textOf(pdf);
  for (const name of plain) expect(text).toContain(name);
  expect(text.match(/\[U\+\w+\]/g)).toEqual(['[U+13000]']);
  expect(judge(pdf, 'pdffonts')).toMatch(/Arabic/);
  expect(pdf.length).toBeLessThan(200_000);
});
