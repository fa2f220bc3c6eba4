import { impliedType, type Name, schemeOf } from './naming';

// A run's date, partition or id is no part of a name. A star takes its place, as in the patterns that readers send.

const YEAR = '20\\d\\d';
const MONTH = '(?:0[1-9]|1[0-2])';
const DAY = '(?:0[1-9]|[12]\\d|3[01])';
const SIXTY = '(?:[-_:.]|%3A)?[0-5]\\d';
const TIME = `(?:[-_T ]?(?!${YEAR}[-_.]?${MONTH}[-_.]?${DAY})(?:[01]\\d|2[0-3])(?:${SIXTY}(?:${SIXTY}(?:[._]\\d{1,9}|\\d{3}|\\d{6})?)?)?(?:Z|[+_]\\d\\d[:_]?00)?)?`;
const DATE = new RegExp(
  `(?<!\\d)(?:${YEAR}([-_./]?)${MONTH}\\1${DAY}${TIME}|${DAY}([-_.])${MONTH}\\2(?:${YEAR})|1[5-9]\\d{8}(?:\\d{3})?)(?!\\d|[a-f]\\d|[a-f]{2}\\d)`,
  'gi',
);
/** A month or a week is less telling than a day, so it must end the name or stand before its extension. */
const PERIOD = new RegExp(
  `(?<![a-z\\d])(?:p?20[1-3]\\d[-_]?(?:${MONTH}|k?w[0-5]\\d|q[1-4])|y${YEAR}m${MONTH}(?:d${DAY})?)(?=$|\\.[a-z][a-z\\d.]*$)`,
  'i',
);
/** The start of a date in a reader's pattern, such as `clicks_2026*`. */
const DATE_PATTERN = /(?<![a-z\d])20\d\d[-_\d]{0,6}\*/gi;
const ID = /(?<![0-9a-f])(?:[0-9a-f]{8}([-_]?)(?:[0-9a-f]{4}\1){3}[0-9a-f]{12})(?![0-9a-f])/gi;
/** Airflow's, YARN's, Spark's, Databricks' and Trino's ids of a run, once their dates are stars. */
const RUN_ID =
  /(?:scheduled|manual|backfill|(?:dataset|asset)_triggered)__\*|(?<=application_)\*_\d+|(?<=\bapp-)\*-\d{4}|(?<=\bjob-\d+-run-)\d+|\*_\d{5}_[a-z\d]{5}$/g;

/** A folder such as `table=patients` or `recipient=acme` holds something else than its neighbour. */
const PARTITION =
  /^(?!(?:(?:source_?)?(?:table|tbl|entity|dataset|object|topic|stream|collection|schema|db|database)|recipient|partner|vendor)(?:_?(?:name|id))?[=%])[\w.-]+(?:=|%3D)/i;
/** What a writer makes inside a dataset's folder. */
const PART_FILE =
  /^(?:part[-_.]?(?:[mr]-)?(?:\*|\d{3}|\d+(?!\d|[-_][g-z]))|[\w.-]+\+\d+\+[\d*]+\.|\d{4,6}_(?:\d|part_)|\d{5}-\d+-|data(?:_\d+){1,3}\.|_(?:SUCCESS|delta_log|temporary|spark_metadata|committed|started)|\.(?:hive|spark)-staging)/;
const NAMELESS = /^[-*_\d]*\*[-*_\d]*(?:\.[a-z\d.*]+)?$/i;
const DATA_FILE = /^(?:data|\d+)\.[a-z][a-z\d.]*$/i;
const SCRATCH = /(?:^|[-_.])(?:te?mp|scratch|stag(?:e|ing)|work|runs?)(?:$|[-_.])/i;
/** Within a scratch folder, a random word is an id too. */
const RANDOM =
  /(?<![a-z\d])(?:(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{8,}|tmp(?=[a-z_]*\d)\w{8}|^tmp[a-z_]{8}$|\d{5,})(?![a-z\d])/gi;
/** The random part of a name that Snowpark gives a temporary table, and BigQuery a query's result. */
const TEMPORARY_TABLE = /(?<=SNOWPARK_TEMP_[A-Z]+_)[A-Z\d]{10}$|(?<=\._[0-9a-f]{8,}\.anon)[\w-]{8,}$/;
/** There an id names a table for life. */
const MANAGED = /(?:^|\/)(?:__unitystorage|tables|volumes)\/(?:[\w/-]*\/)?[0-9a-f]{8}-/i;

const oneStar = (text: string): string => text.replace(RUN_ID, '*').replace(/\*(?:[-_.]?\*)+/g, '*');

export function withoutDates(text: string): string {
  // An id may hold digits that look like a date.
  const inId = new Uint8Array(text.length);
  for (const { 0: id, index } of text.matchAll(ID)) inId.fill(1, index, index + id.length);
  const dated = text.replace(DATE, (date, _a, _b, at: number) => (inId[at] ? date : '*'));
  return oneStar(dated.replace(DATE_PATTERN, '*').replace(PERIOD, '*'));
}

export function withoutIds(text: string): string {
  return oneStar(text.replace(ID, '*'));
}

export interface Series {
  name: string;
  /** The partition apart from its dates and numbers, such as `region=eu`. Its tags do not replace another's. */
  partition: string;
  /** A fresh id in a folder's name says nothing of what it holds: only the runs that share it do. */
  scratch: boolean;
}

function foldPath(path: string, idsVary: boolean): Series {
  const dated = withoutDates(path).replace(/(?<=^|\/)20[1-3]\d(?:\/(?:0?[1-9]|1[0-2])(?:\/[0-3]?\d)?)?(?=\/|$)/g, '*');
  const sent = dated.split('/');
  const segments: string[] = [];
  const partitions: string[] = [];
  let scratch = false;
  let inScratch = false;
  for (const [index, text] of sent.entries()) {
    const afterStar = segments.at(-1) === '*';
    if (index > 0 && (PART_FILE.test(text) || (afterStar && DATA_FILE.test(text)))) break;
    if (PARTITION.test(text)) partitions.push(withoutIds(text).replace(/\d+/g, '*'));
    inScratch ||= SCRATCH.test(text);
    const plain = idsVary ? withoutIds(text) : text;
    const segment = idsVary && inScratch ? plain.replace(RANDOM, '*') : plain;
    const isFile = index === sent.length - 1 && /\.[a-z][a-z\d]*$/i.test(text);
    scratch ||= segment !== text && !PARTITION.test(text) && (inScratch || !isFile);
    const varies = PARTITION.test(text) || NAMELESS.test(segment) || (afterStar && /^\d{1,2}$/.test(segment));
    if (!varies)
      segments.push(
        withoutDates(segment).replace(
          /(?<=[-_]part)[-_]?\d+(?=\.|$)|(?<=[-_])\d{12}(?=\.|$)|(?<=-)\d{5}-of-\d{5}/,
          '*',
        ),
      );
    else if (!afterStar) segments.push('*');
  }
  if (segments.at(-1) === '*') segments.pop();
  return { name: segments.join('/') || '/', partition: partitions.join('/'), scratch };
}

function foldTable(namespace: string, name: string): string {
  // A project's id may end in digits that look like a date.
  const project = namespace === 'bigquery' ? (/^[^.]*\./.exec(name)?.[0] ?? '') : '';
  const whole = name
    .slice(project.length)
    .replace(/\$(?:\d{4,10}|__(?:NULL|UNPARTITIONED)__)$|(?<=__dbt_tmp)\d+$/i, '');
  const table = withoutDates(whole);
  return project + (SCRATCH.test(table) ? withoutIds(table) : table);
}

/** The dataset that this partition, dated folder, part file or day's table belongs to. A table's own folder `lasts`. */
export function foldSeries({ namespace, name }: Name, lasts: boolean = false): Series {
  const isPath =
    impliedType(namespace) === 'file' || (name.includes('/') && !/^https?$/.test(schemeOf(namespace) ?? ''));
  if (isPath) return foldPath(name, !lasts && !MANAGED.test(name));
  if (!lasts && TEMPORARY_TABLE.test(name))
    return { name: name.replace(TEMPORARY_TABLE, '*'), partition: '', scratch: true };
  const table = foldTable(namespace, name);
  return { name: /\p{L}/u.test(table) ? table : name, partition: '', scratch: false };
}

/** An id in a job's name may be that of a pipeline, for life. It goes only where it is known to be a run's. */
export function foldJobName(name: string, runIds: string[], idsVary: boolean): string {
  const own = name.replace(ID, (id) => (idsVary || runIds.includes(id.toLowerCase().replaceAll('_', '-')) ? '*' : id));
  return withoutDates(own);
}

/** What is left of a name without its numbers and ids. Names that share it may be one series. */
export function shapeOf(name: string): string {
  return oneStar(
    withoutIds(name)
      .replace(RANDOM, '*')
      .replace(/(?<![a-z\d])\d{3,}(?![a-z\d])/gi, '*'),
  );
}
