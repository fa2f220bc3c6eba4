// The two baselines, each a process of its own: they only parse, hash and durably insert.
import { hash } from 'node:crypto';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { estateEvents, take } from './estate';

const [mode, folder = '', count = '0', batch = '0'] = process.argv.slice(2);
const database = new Database(join(folder, `${mode}.db`));
database.pragma('journal_mode = WAL');
database.pragma('synchronous = FULL');
database.exec(
  'create table if not exists events (position integer primary key, id text unique, type text, bytes blob)',
);
const insert = database.prepare('insert into events (id, type, bytes) values (?, ?, ?)');
const commit = database.transaction((events: Buffer[]) => {
  for (const bytes of events) insert.run(hash('sha256', bytes), JSON.parse(bytes.toString()).eventType, bytes);
});

function floor(): void {
  const events = estateEvents();
  let ms = 0;
  for (let done = 0; done < Number(count); done += Number(batch)) {
    const bytes = take(events, Number(batch)).map((text) => Buffer.from(text));
    const started = performance.now();
    commit(bytes);
    ms += performance.now() - started;
  }
  console.log((1000 * Number(count)) / ms);
}

function bareServer(): void {
  const waiting: { bytes: Buffer; answer(): void }[] = [];
  const flush = (): void => {
    const group = waiting.splice(0);
    commit(group.map(({ bytes }) => bytes));
    for (const { answer } of group) answer();
  };
  const server = createServer((request, response) => {
    const chunks: Buffer[] = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', () => {
      const answer = (): unknown => response.writeHead(201).end('{}');
      if (waiting.push({ bytes: Buffer.concat(chunks), answer }) === 1) setImmediate(flush);
    });
  });
  server.listen(0, '127.0.0.1', () =>
    console.log(`ready at http://127.0.0.1:${(server.address() as AddressInfo).port} `),
  );
}

if (mode === 'floor') floor();
else bareServer();
