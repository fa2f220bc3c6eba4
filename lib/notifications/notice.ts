import type { Finding } from '@/lib/findings/finding';
import { incidentHeadline, incidentsOf } from '@/lib/findings/finding';
import type { Translator } from '@/lib/language/translate';

/** What one delivery says. It names findings, and never holds an error message or SQL. */
export interface Notice {
  title: string;
  /** An email's recipients. */
  to: string[];
  /** The mail is this questionnaire's link. */
  questionnaireId?: string;
  /** It is about this case's deadline. */
  caseId?: string;
  /** The incidents beyond those listed. */
  more: number;
  findings: (Pick<
    Finding,
    'id' | 'rule' | 'kind' | 'severity' | 'headline' | 'subject' | 'activityId' | 'occurrences'
  > & { line: string; url: string | null })[];
}

const LISTED = 50;

export function noticeOf(findings: Finding[], to: string[], t: Translator): Notice {
  const incidents = incidentsOf(findings);
  const base = process.env.NACHWEIS_PUBLIC_URL?.replace(/\/+$/, '');
  return {
    title: t('notice.title', { count: incidents.length }),
    to,
    more: Math.max(0, incidents.length - LISTED),
    findings: incidents.slice(0, LISTED).map((incident) => {
      const [{ id, rule, kind, severity, headline, subject, activityId, occurrences }] = incident;
      const line = `[${t(`severity.${severity}`)}] ${incidentHeadline(incident[0], incident.length, t).replace(/\s+/g, ' ').slice(0, 500)}`;
      const url = base ? `${base}/findings?id=${id}` : null;
      return { id, rule, kind, severity, headline, subject, activityId, occurrences, line, url };
    }),
  };
}

export function noticeText({ title, findings, more }: Notice): string {
  return [
    title,
    ...findings.map(({ line, url }) => (url ? `${line}\n${url}` : line)),
    ...(more > 0 ? [`+ ${more}`] : []),
  ].join('\n\n');
}
