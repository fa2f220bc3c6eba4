import { PDF } from '@libpdf/core';
import { View } from '@react-pdf/renderer';
import type { ReactElement, ReactNode } from 'react';
import type { Translator } from '@/lib/language/translate';
import type { Seal } from '../signing/sign-pdf';
import { addPart, bind, type ContentsLine } from './bind';
import { COLOURS, Heading, renderPages, Sheet, TextRow, Title, Words } from './elements';
import { SignatureRows } from './signature-rows';

export interface Chapter {
  heading?: string;
  paragraphs?: string[];
  rows?: { label: string; lines: string[] }[];
  /** Below the rows. */
  content?: ReactNode;
}

export interface Report {
  exportId: string;
  organisation: string;
  title: string;
  flag?: string;
  chapters: Chapter[];
}

const LINES_PER_SHEET = 400;

/** For somebody to sign by hand. */
export function SignatureLine({ t }: { t: Translator }): ReactElement {
  return (
    <View wrap={false} style={{ flexDirection: 'row', gap: 24, marginTop: 30 }}>
      {[t('pdf.placeAndDate'), t('pdf.signatureLine')].map((label) => (
        <View key={label} style={{ flex: 1, borderTopWidth: 0.5, borderTopColor: COLOURS.ink }}>
          <Words size={7} colour={COLOURS.quiet}>
            {label}
          </Words>
        </View>
      ))}
    </View>
  );
}

function ChapterPart({ heading, paragraphs = [], rows = [], content }: Chapter): ReactElement {
  return (
    <>
      {heading ? <Heading>{heading}</Heading> : null}
      {paragraphs.map((text, index) => (
        <Words key={String(index)} style={{ marginBottom: 5 }}>
          {text}
        </Words>
      ))}
      {rows.map(({ label, lines }, index) => (
        <TextRow key={String(index)} label={label} lines={lines} />
      ))}
      {content}
    </>
  );
}

/** A signed document of running chapters. Layout cost grows faster than a sheet's length, so a long one starts a new sheet now and then. */
export async function renderReport(
  { exportId, organisation, title, flag, chapters }: Report,
  seal: Seal,
  t: Translator,
): Promise<Buffer> {
  const proof: Chapter = { heading: t('pdf.proof'), content: <SignatureRows seal={seal} t={t} /> };
  const sheets: Chapter[][] = [];
  let lines = Number.POSITIVE_INFINITY;
  for (const chapter of [...chapters, proof]) {
    if (lines > LINES_PER_SHEET) {
      sheets.push([]);
      lines = 0;
    }
    sheets.at(-1)?.push(chapter);
    lines += chapter.rows?.flatMap((row) => row.lines).length ?? 0;
  }
  const pdf = PDF.create();
  for (const own of sheets) {
    const sheet = (
      <Sheet left={organisation} right={title} flag={flag}>
        {own === sheets[0] ? <Title>{title}</Title> : null}
        {own.map((chapter, index) => (
          <ChapterPart key={String(index)} {...chapter} />
        ))}
      </Sheet>
    );
    await addPart(pdf, await PDF.load(await renderPages(sheet)));
  }
  const contents: ContentsLine[] = [{ title, note: '', group: '', page: 1 }];
  return bind(pdf, { title, foot: `Export ${exportId}`, contents }, seal, t);
}
