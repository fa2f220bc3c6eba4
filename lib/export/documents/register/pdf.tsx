import { PDF } from '@libpdf/core';
import type { ReactElement } from 'react';
import { groupBy, sortBy } from '@/lib/base/collections';
import { type Translator, translators } from '@/lib/language/translate';
import type { Edition } from '@/lib/register/activities/edition';
import { addPart, bind, type ContentsLine } from '../../pdf/bind';
import { renderPages } from '../../pdf/elements';
import type { PartCache } from '../../pdf/part-cache';
import type { Seal } from '../../signing/sign-pdf';
import { ActivityPages, type ActivityPart } from './activity-part';
import { AnnexPages, type AnnexPart } from './annex-part';
import type { RegisterDocument } from './document';
import { ContentsPages, CoverPage, LINES_PER_SHEET, ScopePages } from './front-part';
import { MeasuresPages, type MeasuresPart, measuresOf } from './measures-part';

type Part = Omit<ContentsLine, 'page'> & { content: ActivityPart | AnnexPart | MeasuresPart };

/** Activities without jobs share one annex, where each finding names its own. */
function annexesOf({ activities, otherFindings }: RegisterDocument, t: Translator): Omit<AnnexPart, 'organisation'>[] {
  const all = activities.flatMap(({ name, annex }) =>
    annex ? { name, jobs: annex.jobs, findings: annex.findings, setAside: annex.setAside, flow: annex.flow } : [],
  );
  const withoutJobs = all.filter(({ jobs }) => jobs.length === 0).flatMap(({ findings }) => findings);
  const shared = [
    { name: t('pdf.findingsWithoutJobs'), findings: withoutJobs },
    { name: t('pdf.otherFindings'), findings: otherFindings },
  ].filter(({ findings }) => findings.length > 0);
  return [
    ...all.filter(({ jobs }) => jobs.length > 0),
    ...shared.map((one) => ({ ...one, jobs: [], setAside: [], flow: null })),
  ];
}

function partsOf(document: RegisterDocument, organisation: string, t: Translator): Part[] {
  const { activities, entities, edition: kind } = document;
  // A group keeps a register per legal entity, and a processor a second one.
  const registerOf = ({ record, entity }: Edition): string =>
    [entities.length > 1 && entity?.name, t(`pdf.register.${record.role}`)].filter(Boolean).join(': ');
  const origins = kind === 'full';
  const records = activities.flatMap(({ editions, outdated, annex }) =>
    editions.map((edition): Part => {
      const beside = edition === editions.at(-1) ? annex : null;
      const { gaps = [], differences = [], files = [] } = beside ?? {};
      return {
        title: [edition.record.reference, edition.record.name].filter(Boolean).join('  '),
        note: `${t(`status.${edition.status}`)}, ${t('label.versionNumber', { version: edition.version })}`,
        group: registerOf(edition),
        content: {
          organisation: edition.entity?.name ?? organisation,
          edition,
          origins,
          outdated: edition.approval ? outdated : [],
          gaps,
          differences,
          files: files.map(
            ({ fileName, topic, sha256 }) =>
              `${t(`attachment.${topic}`)}: ${fileName} (SHA-256 ${sha256.slice(0, 16)})`,
          ),
        },
      };
    }),
  );
  const registers = sortBy(
    groupBy(records, (part) => part.group),
    ([, [first]]) => Number(first && 'edition' in first.content && first.content.edition.record.role === 'processor'),
    ([group]) => Number(!group.startsWith(organisation)),
  );
  const measures = measuresOf(document, t);
  return [
    ...registers.flatMap(([, own]) => own),
    ...(measures.length > 0
      ? [{ title: t('pdf.measuresAnnex'), note: '', group: '', content: { organisation, measures } }]
      : []),
    ...annexesOf(document, t).map((annex) => ({
      title: annex.name,
      note: '',
      group: t('pdf.annexes'),
      content: { organisation, ...annex },
    })),
  ];
}

const organisationOf = ({ entities }: RegisterDocument, t: Translator): string => entities[0]?.name ?? t('pdf.title');

function pagesOf(content: Part['content'], t: Translator): ReactElement {
  if ('edition' in content) return <ActivityPages {...content} t={t} />;
  return 'measures' in content ? <MeasuresPages {...content} t={t} /> : <AnnexPages {...content} t={t} />;
}

const renderPart = (content: Part['content'], t: Translator, cache: PartCache): Promise<Buffer> =>
  cache([t.language, content], () => renderPages(pagesOf(content, t)));

export async function renderParts(document: RegisterDocument, cache: PartCache): Promise<void> {
  const t = translators[document.language];
  for (const { content } of partsOf(document, organisationOf(document, t), t)) await renderPart(content, t, cache);
}

/** Each activity is rendered apart: layout time and memory grow faster than a document's length. */
export async function renderPdf(
  document: RegisterDocument,
  seal: Seal,
  cache: PartCache,
  onProgress: (percent: number) => void,
): Promise<Buffer> {
  const t = translators[document.language];
  const organisation = organisationOf(document, t);
  const load = async (pages: ReactElement): Promise<PDF> => PDF.load(await renderPages(pages));
  const parts = partsOf(document, organisation, t);
  // Each part is copied in at once, so that only one is held beside the whole.
  const pdf = PDF.create();
  const body: (Omit<ContentsLine, 'page'> & { length: number })[] = [];
  if (document.scope) {
    const scope = await load(<ScopePages document={document} organisation={organisation} t={t} />);
    body.push({ title: t('scope.title'), note: '', group: '', length: await addPart(pdf, scope) });
  }
  for (const { content, ...line } of parts) {
    const bytes = await renderPart(content, t, cache);
    body.push({ ...line, length: await addPart(pdf, await PDF.load(bytes)) });
    onProgress(Math.floor((90 * body.length) / (parts.length + 1)));
  }

  const cover = await load(<CoverPage document={document} seal={seal} t={t} />);
  const linesAfter = (pages: number): ContentsLine[] => {
    let next = cover.getPageCount() + pages + 1;
    return body.map(({ length, ...line }) => {
      next += length;
      return { ...line, page: next - length };
    });
  };
  // The numbers in the contents depend on its own length, which does not depend on the numbers.
  const contentsOf = async (pages: number): Promise<PDF> => {
    const content = { organisation, lines: linesAfter(pages) };
    return PDF.load(await cache([document.language, content], () => renderPages(<ContentsPages {...content} t={t} />)));
  };
  const least = Math.ceil(body.length / LINES_PER_SHEET) || 1;
  const trial = await contentsOf(least);
  const contents = trial.getPageCount() === least ? trial : await contentsOf(trial.getPageCount());
  const foot = `${t('label.asOf')} ${t.time(document.asOf)} · Export ${document.exportId}`;
  await addPart(pdf, contents, 0);
  await addPart(pdf, cover, 0);
  return bind(pdf, { title: t('pdf.title'), foot, contents: linesAfter(contents.getPageCount()) }, seal, t);
}
