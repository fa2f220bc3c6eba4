import { selectActions } from '@/db/queries/documents';
import type { Reader } from '@/db/store';
import { byId, idsOf, pluck, sortBy, uniqueById } from '@/lib/base/collections';
import { DAY_MS, isoTime } from '@/lib/base/time';
import { CASE_KINDS, caseDocuments, isLate, type StoredCase } from '@/lib/cases/case';
import { APPROVAL, type Months, REVIEWS, twelveMonths } from '@/lib/explore/months';
import { isPending } from '@/lib/findings/decisions/decisions';
import type { Finding } from '@/lib/findings/finding';
import { KINDS } from '@/lib/findings/rule';
import { ruleOf } from '@/lib/findings/rules';
import { SEVERITIES } from '@/lib/findings/severity';
import { statesAt } from '@/lib/findings/states/findings-at';
import { describeFinding, type FindingState } from '@/lib/findings/states/state';
import { type Translator, translators } from '@/lib/language/translate';
import type { Activity } from '@/lib/register/activities/activity';
import { loadRegister } from '@/lib/register/activities/load-register';
import { deletionClassDocuments } from '@/lib/register/deletion/classes';
import { chainOf } from '@/lib/register/record/chain';
import { inEea } from '@/lib/register/record/countries';
import { activityDocuments } from '@/lib/register/record/documents';
import type { Order } from '../../request';

const LISTED = 10;

export interface FindingFigures {
  kind: (typeof KINDS)[number];
  arose: number;
  ended: number;
  open: number;
  /** Of those that ended. */
  medianDays: number | null;
  longestDays: number | null;
}

/** The subject stands beside the headline, so that a hidden name is masked in both. */
export type OpenFinding = Pick<Finding, 'headline' | 'subject' | 'severity' | 'destination'> & { days: number };

/** As JSON it is a stored format: add to it, never change it. Lists hold names. */
export interface YearDocument {
  format: 'nachweis-year-report';
  formatVersion: 1;
  exportId: string;
  organisation: string;
  year: number;
  /** The end of the year, or the present while it runs. */
  asOf: string;
  activities: { total: number; approved: number; complete: number } & Record<
    'added' | 'changed' | 'reviewed' | 'retired' | 'overdue',
    string[]
  >;
  findings: FindingFigures[];
  gravestOpen: OpenFinding[];
  longestOpen: OpenFinding[];
  assessments: Record<'concluded' | 'negative' | 'due' | 'unscreened', string[]>;
  processors: Record<'all' | 'added' | 'uncontracted' | 'ending' | 'abroad', string[]>;
  cases: { kind: (typeof CASE_KINDS)[number]; received: number; closed: number; late: number }[];
  notifiedBreaches: number;
  deletion: { classes: number; overdue: number };
  trend: Months;
}

const daysBetween = (from: number, to: number): number => Math.max(0, Math.round((to - from) / DAY_MS));

/** A finding is open until its cause is gone or somebody has settled it. */
function endOf({ status, closedAt, decision }: FindingState): number | null {
  if (status === '' || isPending({ status })) return null;
  return status === 'closed' ? closedAt : decision && Date.parse(decision.at);
}

function findingsIn(
  all: FindingState[],
  from: number,
  to: number,
  t: Translator,
): Pick<YearDocument, 'findings' | 'gravestOpen' | 'longestOpen'> {
  const states = all.filter(({ status }) => status !== '' && status !== 'muted');
  const open = states.filter((one) => endOf(one) === null).sort((a, b) => a.firstSeen - b.firstSeen);
  const findings = KINDS.map((kind): FindingFigures => {
    const own = states.filter(({ rule }) => ruleOf(rule).kind === kind);
    const days = own
      .flatMap((one) => ((endOf(one) ?? 0) >= from ? daysBetween(one.firstSeen, endOf(one) ?? 0) : []))
      .sort((a, b) => a - b);
    const middle = [days[Math.floor((days.length - 1) / 2)] ?? 0, days[Math.floor(days.length / 2)] ?? 0] as const;
    return {
      kind,
      arose: own.filter(({ firstSeen }) => firstSeen >= from).length,
      ended: days.length,
      open: own.filter((one) => endOf(one) === null).length,
      medianDays: days.length > 0 ? (middle[0] + middle[1]) / 2 : null,
      longestDays: days.at(-1) ?? null,
    };
  });
  const listed = (some: FindingState[]): OpenFinding[] =>
    some.slice(0, LISTED).map((one) => {
      const { headline, subject, severity, destination } = describeFinding(one, '', new Map(), t);
      return { headline, subject, severity, destination, days: daysBetween(one.firstSeen, to) };
    });
  const gravest = sortBy(
    open,
    ({ severity }) => -SEVERITIES.indexOf(severity),
    ({ firstSeen }) => firstSeen,
  ).slice(0, LISTED);
  return { findings, gravestOpen: listed(gravest), longestOpen: listed(open.filter((one) => !gravest.includes(one))) };
}

async function casesIn(
  db: Reader,
  year: number,
  asOf: number,
): Promise<Pick<YearDocument, 'cases' | 'notifiedBreaches'>> {
  const all = pluck(await caseDocuments.all(db, { asOf }), 'body').filter(({ receivedAt }) =>
    receivedAt.startsWith(String(year)),
  );
  const wasLate = (one: StoredCase): boolean =>
    one.authorityDecision !== 'no-notice' &&
    isLate(one, Date.parse(one.notifiedAt ?? one.closing?.at ?? isoTime(asOf)));
  const cases = CASE_KINDS.map((kind) => {
    const own = all.filter((one) => one.kind === kind);
    return { kind, received: own.length, closed: pluck(own, 'closing').length, late: own.filter(wasLate).length };
  });
  return { cases, notifiedBreaches: pluck(all, 'notifiedAt').length };
}

export async function buildYear(db: Reader, { id, year = 0, language, at }: Order): Promise<YearDocument> {
  const t = translators[language];
  const [from, end] = [Date.UTC(year, 0), Date.UTC(year + 1, 0) - 1];
  const asOf = end < at ? end : undefined;
  const [before, after] = [await loadRegister(db, { asOf: from - 1 }), await loadRegister(db, { asOf })];
  const earlier = byId(pluck(before.activityViews, 'activity'));
  const all = pluck(after.activityViews, 'activity');
  const active = all.filter(({ status }) => status !== 'retired');
  const names = (fits: (activity: Activity) => unknown, among: Activity[] = active): string[] =>
    pluck(among.filter(fits), 'name');
  const hasGap = (pattern: RegExp) => (activity: Activity) => activity.gaps.some(({ code }) => pattern.test(code));
  const touched = async (...actions: string[]): Promise<Set<string>> =>
    new Set(idsOf(await selectActions(db, activityDocuments.kind, actions, from, end)));
  const [approved, reviewed] = [await touched(APPROVAL), await touched(...REVIEWS)];
  const processorsIn = ({
    activityViews,
    context,
  }: typeof after): { id: string; name: string; country: string | null }[] => {
    const links = activityViews.flatMap(({ activity }) =>
      activity.status === 'retired' ? [] : chainOf(activity, context.catalogue),
    );
    return uniqueById(
      links.flatMap(({ recipient, entry, engagedBy, country }) =>
        engagedBy || entry?.recipientType === 'processor'
          ? { id: recipient, name: entry?.name ?? recipient, country }
          : [],
      ),
    );
  };
  const states = await statesAt(db, asOf ?? Number.MAX_SAFE_INTEGER);
  const processors = processorsIn(after);
  const known = byId(processorsIn(before));
  const lacking = (pattern: RegExp): string[] => {
    const ids = new Set(
      active.flatMap(({ gaps }) =>
        gaps.flatMap(({ code, entry }) => (pattern.test(code) ? String(entry?.recipient) : [])),
      ),
    );
    return pluck(
      processors.filter((one) => ids.has(one.id)),
      'name',
    );
  };
  return {
    format: 'nachweis-year-report',
    formatVersion: 1,
    exportId: id,
    organisation: after.context.entities[0]?.name ?? '',
    year,
    asOf: isoTime(asOf ?? at),
    activities: {
      total: active.length,
      approved: names((one) => one.approved).length,
      complete: names(({ missing }) => missing.length === 0).length,
      added: names((one) => !earlier.has(one.id), all),
      changed: names((one) => approved.has(one.id) && (one.approved?.version ?? 0) > 1, all),
      reviewed: names((one) => reviewed.has(one.id), all),
      retired: names((one) => one.status === 'retired' && earlier.get(one.id)?.status !== 'retired', all),
      overdue: names(hasGap(/^review-overdue/)),
    },
    ...findingsIn(states, from, asOf ?? at, t),
    assessments: {
      concluded: names(({ impact }) => impact.concludedOn?.startsWith(String(year)), all),
      negative: names(hasGap(/^dpia-negative/)),
      due: names(hasGap(/^dpia-(due|reopened)/)),
      unscreened: names(({ impact }) => impact.screeningDue),
    },
    processors: {
      all: pluck(processors, 'name'),
      added: pluck(
        processors.filter((one) => !known.has(one.id)),
        'name',
      ),
      uncontracted: lacking(/^(processor-uncontracted|contract-ended)/),
      ending: lacking(/^contract-ending/),
      abroad: pluck(
        processors.filter(({ country }) => country && !inEea(country)),
        'name',
      ),
    },
    ...(await casesIn(db, year, asOf ?? at)),
    deletion: {
      classes: (await deletionClassDocuments.all(db, { asOf })).length,
      overdue: states.filter(({ rule, closedAt }) => rule === 'deletion-overdue' && closedAt === null).length,
    },
    trend: await twelveMonths(db, end, t),
  };
}
