import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { measureCases } from './cases';
import { measureGrowth } from './growth';
import { measureHistory } from './history';
import { measureLimits } from './limits';
import { measurePdf } from './pdf';
import { measurePostgres } from './postgres';
import { measureStreaming } from './streaming';
import { measureSuggestions } from './suggestions';

const PARTS = ['ingest', 'reads', 'upkeep', 'growth', 'limits', 'cases', 'pdf', 'streaming', 'postgres', 'suggestions'];

const { values, positionals } = parseArgs({
  options: { events: { type: 'string', default: '1000000' } },
  allowPositionals: true,
});
const total = Number(values.events);
const parts = new Set(positionals.length > 0 ? positionals : PARTS);
if (!(total > 0 && total % 20_000 === 0) || [...parts].some((part) => !PARTS.includes(part))) {
  console.error(`Usage: npm run bench -- [--events MULTIPLE_OF_20000] [${PARTS.join('] [')}]`);
  process.exit(2);
}
// Every scratch folder and server has an exit handler of its own.
process.setMaxListeners(50);
// Lets the exit handlers stop the servers and remove their data.
process.once('SIGINT', () => process.exit(130)).once('SIGTERM', () => process.exit(143));

console.log(`${cpus().length} cores, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}\n`);
console.log('| work | figure | target |\n|---|---|---|');
if (['ingest', 'reads', 'upkeep'].some((part) => parts.has(part))) await measureHistory(total, parts);
if (parts.has('growth')) await measureGrowth();
if (parts.has('limits')) await measureLimits();
if (parts.has('cases')) await measureCases();
if (parts.has('pdf')) await measurePdf();
if (parts.has('streaming')) await measureStreaming(Math.max(total / 10, 10_000));
if (parts.has('postgres')) await measurePostgres(Math.max(total / 20, 10_000), parts);
if (parts.has('suggestions')) measureSuggestions();
