import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { clinicManifest } from '@/lib/testing/dbt';
import { event } from '@/lib/testing/events';
import { temporaryFolder } from '@/lib/testing/installation';
import { nachweis } from './testing/server';

const lines = [1, 2, 3].map((run) => JSON.stringify(event('START', { run })));

it.each([
  ['NDJSON', lines.join('\n')],
  ['NDJSON with a byte order mark and CRLF', `\ufeff${lines.join('\r\n')}\r\n\r\n`],
  [
    'an indented array',
    JSON.stringify(
      lines.map((line) => JSON.parse(line)),
      null,
      2,
    ),
  ],
  ['gzip', gzipSync(lines.join('\n'))],
  ['UTF-16', Buffer.from(`\ufeff${lines.join('\n')}`, 'utf16le')],
])('imports %s', (_, input) => {
  expect(nachweis(temporaryFolder(), ['import', '-'], { input })).toMatchObject({
    status: 0,
    stdout: '3 stored, 0 already stored, 0 refused.\n',
  });
});

it('names the bad lines of a file and keeps the others', () => {
  const folder = temporaryFolder();
  const files = temporaryFolder();
  writeFileSync(
    join(files, 'events.ndjson'),
    [lines[0], lines[1].slice(0, 40), '{"eventTime":"2026-01-01T00:00:00Z"}', lines[2]].join('\n'),
  );
  const { status, stdout, stderr } = nachweis(folder, ['import', files]);
  expect([status, stdout]).toEqual([1, '2 stored, 0 already stored, 2 refused.\n']);
  expect(stderr).toMatch(/line 2: .*JSON.*\n.*line 3: job is missing/);
  expect(nachweis(folder, ['rebuild']).stdout).toBe('Projected 2 events.\n');
});

it('prints a key alone, and exits 2 on wrong usage', () => {
  const folder = temporaryFolder();
  expect(nachweis(folder, ['key', 'create', '--name', 'a', '--role', 'emitter']).stdout).toMatch(/^nw_[\w-]{43}\n$/);
  expect(nachweis(folder, ['key', 'create', '--name', 'a', '--role', 'king'])).toMatchObject({ status: 2, stdout: '' });
  expect(nachweis(folder, ['import', join(folder, 'absent')]).status).toBe(1);
  expect(nachweis(folder, ['import', '--help']).status).toBe(0);
});

it('imports dbt’s target folder, and says what is wrong with another artifact or half a manifest', () => {
  const folder = temporaryFolder();
  const target = temporaryFolder();
  const manifest = JSON.stringify(clinicManifest());
  const results = { metadata: { dbt_schema_version: 'https://schemas.getdbt.com/dbt/run-results/v6.json' } };
  writeFileSync(join(target, 'manifest.json'), manifest);
  writeFileSync(join(target, 'run_results.json'), JSON.stringify(results));
  const load = (path, input) => nachweis(folder, ['import', path, '--namespace', 'postgres://db'], { input });
  expect(load(target)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d\d stored, 0 already/) });
  expect(load('-', gzipSync(`\ufeff${JSON.stringify(clinicManifest(), null, 2)}`)).stdout).toMatch(/^0 stored, \d\d/);
  const reversed = Object.fromEntries(Object.entries(clinicManifest()).reverse());
  expect(load('-', JSON.stringify(reversed)).stdout).toMatch(/^0 stored, \d\d/);
  expect(load(join(target, 'run_results.json'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Give its manifest.json'),
  });
  expect(load('-', manifest.slice(0, 9000))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/manifest.*JSON/),
  });
});
