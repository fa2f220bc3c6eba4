// Input just past each limit, and input of ten times the usual size.
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { LIMITS } from '@/lib/openlineage/limits';
import { type Installation, install } from './installation';
import { timed } from './load';
import { cpuMs, peakMb } from './processes';
import { ratio, report, whole } from './report';

const NAMESPACE = 'postgres://wide:5432';

const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at));

function eventOf(name: string, parts: object): string {
  const job = { namespace: 'wide', name, facets: { processing: { purpose: name.slice(0, 40) } } };
  const run = { runId: crypto.randomUUID() };
  return JSON.stringify({
    eventType: 'FAIL',
    eventTime: new Date().toISOString(),
    producer: 'bench',
    job,
    run,
    ...parts,
  });
}

const table = (name: string, facets: object = {}): object => ({ namespace: NAMESPACE, name, facets });
const personal = {
  tags: { tags: [{ key: 'data_category', value: 'contact' }] },
  schema: { fields: [{ name: 'email' }] },
};

/** Each writes the table `label`. */
const SHAPES: [name: string, size: number, make: (label: string, size: number) => string][] = [
  [
    'characters in a job’s and a dataset’s name',
    2 ** 20,
    (label, size) => {
      const name = `${label}.${'ab_1 /x-'.repeat(size / 8)}`;
      return eventOf(name, { inputs: [table(name, personal)], outputs: [table(label)] });
    },
  ],
  [
    'columns, with their lineage',
    10_000,
    (label, size) => {
      const columns = times(size, (at) => `${['email', 'amount', 'first_name'][at % 3]}_${at}`);
      const schema = { fields: columns.map((name) => ({ name })) };
      const sources = columns.map((field) => [
        field,
        { inputFields: [{ namespace: NAMESPACE, name: `${label}_in`, field }] },
      ]);
      const columnLineage = { fields: Object.fromEntries(sources) };
      return eventOf(label, {
        inputs: [table(`${label}_in`, { schema })],
        outputs: [table(label, { schema, columnLineage })],
      });
    },
  ],
  [
    'inputs and as many outputs',
    1000,
    (label, size) =>
      eventOf(label, {
        inputs: times(size, (at) => table(`${label}_in${at}x`, personal)),
        outputs: times(size, (at) => table(at ? `${label}_out${at}x` : label)),
      }),
  ],
];

/** The server's processor time for taking the event and showing it, which other load on the machine leaves alone. */
async function costOf({ send, browse, pid }: Installation, label: string, event: string): Promise<number> {
  const before = cpuMs(pid);
  const { activityId } = JSON.parse(await send('/api/v1/lineage', event));
  const { items } = JSON.parse(await send(`/api/v1/datasets?q=${label}&limit=1`));
  const id = items[0].id;
  const pages = [
    '/',
    '/inbox/suggestions',
    '/findings',
    `/register/${activityId}`,
    `/datasets/${id}`,
    `/lineage?dataset=${id}`,
  ];
  for (const path of ['/api/v1/suggestions', '/api/v1/runs?limit=1', `/datasets/${id}/copies`, ...pages])
    await browse(path);
  return cpuMs(pid) - before;
}

async function measureGrowth(): Promise<void> {
  for (const [name, size, make] of SHAPES) {
    const installation = await install();
    await costOf(installation, 'first', make('first', 8));
    const small = await costOf(installation, 'small', make('small', Math.round(size / 80) * 8));
    const large = await costOf(installation, 'large', make('large', size));
    const figure = `${whole(large)} ms; a tenth of it ${whole(small)} ms; ${whole(peakMb(installation.pid))} MB`;
    report(`one event with ${whole(size)} ${name}`, figure, ratio(large / small, 'at most', 12));
    await installation.stop();
  }
}

const upload = (bytes: Uint8Array): string => JSON.stringify({ content: Buffer.from(bytes).toString('base64') });

const PAST_LIMITS: [name: string, path: string, body: () => string | Buffer, headers?: Record<string, string>][] = [
  ['an event’s size', '/lineage', () => eventOf('x'.repeat(LIMITS.eventBytes), {})],
  [
    'a request’s size, in gzip',
    '/lineage/batch',
    () => gzipSync(Buffer.alloc(LIMITS.requestBytes + 1, ' ')),
    { 'content-encoding': 'gzip' },
  ],
  [
    'a batch’s events',
    '/lineage/batch',
    () => `[${times(LIMITS.requestEvents + 1, (at) => eventOf(`j${at}`, {})).join()}]`,
  ],
  ['nesting', '/lineage', () => `{"a":${'['.repeat(LIMITS.nesting)}${']'.repeat(LIMITS.nesting)}}`],
  ['a register’s size', '/register/imports', () => upload(Buffer.alloc(20 * 2 ** 20 + 1, 'a'))],
  [
    'a register’s rows',
    '/register/imports',
    () => upload(Buffer.from(`Name;Purpose\n${times(20_001, (at) => `A${at};P\n`).join('')}`)),
  ],
  [
    'a workbook’s unpacked size',
    '/register/imports',
    () => upload(zipSync({ 'xl/sharedStrings.xml': Buffer.alloc(2 ** 27 + 1, ' ') })),
  ],
  [
    'a pattern’s length',
    '/assignment-rules',
    () => JSON.stringify({ namespace: '*', name: '*a'.repeat(501), reason: 'x' }),
  ],
];

async function measureRefusals(): Promise<void> {
  const { url, key, pid, stop } = await install();
  for (const [name, path, make, more] of PAST_LIMITS) {
    const request = { method: 'POST', headers: { authorization: `Bearer ${key}`, ...more }, body: make() as BodyInit };
    let status = 0;
    const ms = await timed(async () => ({ status } = await fetch(`${url}/api/v1${path}`, request)));
    const met = [400, 413].includes(status) && ms < 1000 && peakMb(pid) < 600;
    report(`just past ${name}`, `${status} after ${whole(ms)} ms, at ${whole(peakMb(pid))} MB`, [
      'refused in 1 s, under 600 MB',
      met,
    ]);
  }
  await stop();
}

export async function measureLimits(): Promise<void> {
  await measureRefusals();
  await measureGrowth();
}
