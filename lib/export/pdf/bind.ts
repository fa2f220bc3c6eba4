import { type PDF, PdfArray, PdfDict, PdfName, PdfNumber, type PdfRef, PdfString, rgb } from '@libpdf/core';
import { groupBy, required } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { type Seal, signPdf } from '../signing/sign-pdf';
import { MARGIN } from './elements';
import { printable, regularFont } from './typeface';

export interface ContentsLine {
  title: string;
  note: string;
  group: string;
  page: number;
}

const FOOT = { size: 7.5, y: 32, color: rgb(0.36, 0.39, 0.45) };

interface Bookmark {
  title: string;
  page: number;
  children: Bookmark[];
}

function linkBookmarks(pdf: PDF, parent: { dict: PdfDict; ref: PdfRef }, bookmarks: Bookmark[]): void {
  const pages = pdf.getPages();
  const nodes = bookmarks.map(({ title, page }) => {
    const destination = new PdfArray([required(pages[page - 1], 'page').ref, PdfName.of('Fit')]);
    const dict = PdfDict.of({
      Title: PdfString.fromString(title.slice(0, 200)),
      Parent: parent.ref,
      Dest: destination,
    });
    return { dict, ref: pdf.register(dict) };
  });
  for (const [index, node] of nodes.entries()) {
    const before = nodes[index - 1];
    const after = nodes[index + 1];
    if (before) node.dict.set('Prev', before.ref);
    else parent.dict.set('First', node.ref);
    if (after) node.dict.set('Next', after.ref);
    else parent.dict.set('Last', node.ref);
    linkBookmarks(pdf, node, bookmarks[index]?.children ?? []);
  }
  const total = bookmarks.reduce((sum, one) => sum + 1 + one.children.length, 0);
  if (total > 0) parent.dict.set('Count', PdfNumber.of(total));
}

function addBookmarks(pdf: PDF, lines: ContentsLine[]): void {
  const leaf = ({ title, note, page }: ContentsLine): Bookmark => ({
    title: note ? `${title} (${note})` : title,
    page,
    children: [],
  });
  const bookmarks = [...groupBy(lines, (line) => line.group)].flatMap(([title, own]) =>
    title ? { title, page: own[0]?.page ?? 1, children: own.map(leaf) } : own.map(leaf),
  );
  const dict = PdfDict.of({ Type: PdfName.of('Outlines') });
  const ref = pdf.register(dict);
  linkBookmarks(pdf, { dict, ref }, bookmarks);
  pdf.getCatalog().set('Outlines', ref);
}

/** Copies a part's pages to the end, or to `insertAt`, and returns their number. */
export async function addPart(pdf: PDF, part: PDF, insertAt?: number): Promise<number> {
  const indexes = part.getPages().map((_, index) => index);
  await pdf.copyPagesFrom(part, indexes, { insertAt });
  return part.getPageCount();
}

/** Numbers the pages, attaches the proof and signs the whole. */
export async function bind(
  pdf: PDF,
  { title, foot, contents }: { title: string; foot: string; contents: ContentsLine[] },
  { key, attachments }: Seal,
  t: Translator,
): Promise<Buffer> {
  const font = pdf.embedFont(regularFont);
  const pages = pdf.getPages();
  for (const [index, page] of pages.entries()) {
    const number = t('pdf.page', { page: index + 1, pages: pages.length });
    page.drawText(printable(foot).text, { ...FOOT, font, x: MARGIN });
    page.drawText(number, { ...FOOT, font, x: page.width - MARGIN - font.getTextWidth(number, FOOT.size) });
  }
  addBookmarks(pdf, contents);
  pdf.setTitle(title, { showInWindowTitleBar: true });
  pdf.setLanguage(t.language);
  pdf.setProducer('Nachweis');
  for (const [name, content] of Object.entries(attachments))
    pdf.addAttachment(name, Buffer.from(JSON.stringify(content)), { mimeType: 'application/json' });
  return signPdf(await pdf.save({ subsetFonts: true }), key, title);
}
