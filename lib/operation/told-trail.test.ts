import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { messages } from '@/lib/language/catalogue';
import { nameEverywhere } from '@/lib/testing/canaries';
import { installation } from '@/lib/testing/installation';

it('every action that the source names has its sentence', () => {
  const actions = readdirSync('lib', { recursive: true })
    .filter((file) => /(?<!test)\.ts$/.test(file))
    .flatMap((file) => readFileSync(`lib/${file}`, 'utf8').match(/\baction: .*/g) ?? [])
    .flatMap((line) => line.match(/(?<=')[a-z-]+\.[a-z-]+(?=')/g) ?? []);
  expect([
    actions.length > 70,
    actions.filter((one) => !one.startsWith('case.') && !(`did.${one}` in messages)),
  ]).toEqual([true, []]);
});

it('says who did what to what, also once that is gone', async () => {
  const { api, send, person } = installation();
  await nameEverywhere(api, send, 'staff', { datasets: 'postgres://hr:5432', jobs: 'airflow' });
  const [rule] = await api('GET /assignment-rules');
  await api(`DELETE /assignment-rules/${rule.id}`);
  const [event] = await api('GET /events');
  await api('POST /erasures', { eventIds: [event.id], reason: 'Asked for' });
  const trail = await api('GET /log/acts');
  const sentences = trail.map(({ sentence }) => sentence);
  expect(sentences).toEqual(
    expect.arrayContaining([
      'Admin approved version 1 of the activity “reports”.',
      'Admin placed the job “staff_idle”.',
      'Admin set the permitted sources of the dataset “report”.',
      'Admin removed the assignment rule “staff_later*”.',
      expect.stringMatching(/^Admin worked on the case “Breach .+”: Case opened\.$/),
      'Admin erased from 1 event and 0 entries of this trail.',
      expect.stringMatching(/^Admin marked the findings “.+” and \d more as “Acknowledged”\.$/),
      expect.stringMatching(/^Admin closed the meeting “\d+ \w+ \d{4}”\.$/),
    ]),
  );
  const ofCases = await (await person('auditor'))('GET /log/acts?objectType=case');
  expect([ofCases[0].sentence, ofCases.flatMap(({ links }) => links)]).toEqual([
    'Admin worked on the case: Case opened.',
    [],
  ]);
  const isUnnamed = ({ action, links }) => links.length === 0 && messages[`did.${action}`]?.[0].includes('{object}');
  expect(trail.filter(isUnnamed).map(({ sentence }) => sentence)).toEqual([]);
  const { links } = trail.find(({ action }) => action === 'activity.approve');
  expect([links[0].href, (await api(`GET /log/acts?objectId=${links[0].id}`)).length > 1]).toEqual([
    `/register/${links[0].id}`,
    true,
  ]);
});
