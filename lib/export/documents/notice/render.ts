import type { Reader } from '@/db/store';
import { momentMs } from '@/lib/base/time';
import { translators } from '@/lib/language/translate';
import { loadRegister } from '@/lib/register/activities/load-register';
import { audienceOf, contentFor } from '@/lib/register/notices/notices';
import { missingIn, noticeSections } from '@/lib/register/notices/text';
import { wordingFor } from '@/lib/register/record/wording';
import { renderReport } from '../../pdf/report';
import type { Order } from '../../request';
import { readSealed } from '../../signing/read-sealed';
import { signJson, signText } from '../../signing/sign-data';
import type { Rendered, Rendering } from '../kind';
import { asHtml, asMarkdown, type NoticeDocument } from './markup';

async function buildNotice(db: Reader, { id, subject, entityId, asOf, at, language }: Order): Promise<NoticeDocument> {
  const t = translators[language];
  const moment = asOf && momentMs(asOf) < at ? momentMs(asOf) : undefined;
  const register = await loadRegister(db, { asOf: moment });
  const audience = audienceOf(register, subject ?? '', entityId);
  const content = contentFor(register, audience);
  const sections = noticeSections(content, t);
  const title = t('privacy.title', {
    name: wordingFor(t, register.context.catalogue).term('subject', audience.subject),
  });
  return {
    format: 'nachweis-notice',
    formatVersion: 1,
    exportId: id,
    language,
    organisation: content.controller?.name ?? '',
    title: missingIn(sections).length > 0 ? `${title} (${t('status.draft')})` : title,
    intro: t('privacy.intro', { date: t.date(moment ?? at) }),
    sections,
  };
}

export async function render({ store, order }: Rendering): Promise<Rendered> {
  const { record, seal, logSize } = await readSealed({ store, order }, async (db) => ({
    record: await buildNotice(db, order),
  }));
  if (order.format === 'json') return { bytes: await signJson(record, seal), logSize };
  if (order.format !== 'pdf')
    return { bytes: await signText((order.format === 'html' ? asHtml : asMarkdown)(record), seal), logSize };
  const t = translators[order.language];
  const flag = missingIn(record.sections).length > 0 ? t('status.draft').toUpperCase() : undefined;
  return {
    bytes: await renderReport(
      { ...record, flag, chapters: [{ paragraphs: [record.intro] }, ...record.sections] },
      seal,
      t,
    ),
    logSize,
  };
}
