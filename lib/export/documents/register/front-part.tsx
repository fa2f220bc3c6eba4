import { Page, View } from '@react-pdf/renderer';
import type { ReactElement } from 'react';
import type { Translator } from '@/lib/language/translate';
import { entityLine } from '@/lib/register/record/form';
import type { ContentsLine } from '../../pdf/bind';
import { COLOURS, chunked, MARGIN, Sheet, TextRow, Title, Words } from '../../pdf/elements';
import { SignatureLine } from '../../pdf/report';
import { SignatureRows } from '../../pdf/signature-rows';
import { FAMILY } from '../../pdf/typeface';
import type { Seal } from '../../signing/sign-pdf';
import type { RegisterDocument } from './document';
import { outdatedNote, scopeRows } from './scope';

interface Front {
  document: RegisterDocument;
  organisation: string;
  t: Translator;
}

export function CoverPage({ document, seal, t }: Omit<Front, 'organisation'> & { seal: Seal }): ReactElement {
  const controllers = document.entities
    .map((entity) => entityLine(entity, t))
    .map(({ title, details }) => [title, ...details].join('\n'));
  return (
    <Page size="A4" style={{ fontFamily: FAMILY, padding: MARGIN }}>
      <View style={{ marginTop: 90, marginBottom: 36 }}>
        <Words size={25} bold>
          {t('pdf.title')}
        </Words>
        <Words size={12} colour={COLOURS.accent}>
          {t('pdf.subtitle')}
        </Words>
        {document.limitedTo ? (
          <Words size={12} style={{ marginTop: 10 }}>
            {t('pdf.extract', { name: document.limitedTo })}
          </Words>
        ) : null}
      </View>
      <TextRow label={t('pdf.keptBy')} lines={controllers.length > 0 ? controllers : [t('form.unanswered')]} />
      <TextRow label={t('label.asOf')} lines={[t.time(document.asOf), ...outdatedNote(document, t)]} />
      <TextRow
        label={t('label.edition')}
        lines={[
          `${t(`edition.${document.edition}`)}, ${t('count.activities', { count: document.activities.length })}`,
          ...(document.scope ? [] : [t('scope.intro.authority')]),
        ]}
      />
      <TextRow label={t('pdf.made')} lines={[`${t.time(document.createdAt)}, ${document.createdBy}`]} />
      <SignatureRows seal={seal} t={t} />
      <SignatureLine t={t} />
    </Page>
  );
}

export function ScopePages({ document, organisation, t }: Front): ReactElement {
  return (
    <Sheet left={organisation} right={t('scope.title')}>
      <Title>{t('scope.title')}</Title>
      <Words style={{ marginBottom: 10 }}>{t('scope.intro.full')}</Words>
      {scopeRows(document.scope, t).map(({ label, lines }) => (
        <TextRow key={label} label={label} lines={lines} />
      ))}
    </Sheet>
  );
}

export const LINES_PER_SHEET = 38;

export function ContentsPages(props: Omit<Front, 'document'> & { lines: ContentsLine[] }): ReactElement {
  const { organisation, lines, t } = props;
  return (
    <>
      {(lines.length > 0 ? chunked(lines, LINES_PER_SHEET) : [[]]).map((own, sheet) => (
        <Sheet key={String(sheet)} left={organisation} right={t('pdf.contents')}>
          {sheet === 0 ? <Title>{t('pdf.contents')}</Title> : null}
          {own.map(({ title, note, group, page }, index) => (
            <View key={page} wrap={false}>
              {group && group !== own[index - 1]?.group ? (
                <Words bold colour={COLOURS.accent} style={{ marginTop: 8 }}>
                  {group}
                </Words>
              ) : null}
              <View
                style={{
                  flexDirection: 'row',
                  gap: 8,
                  paddingVertical: 1.2,
                  borderBottomWidth: 0.3,
                  borderBottomColor: COLOURS.rule,
                }}
              >
                <Words style={{ flex: 1, maxLines: 2, textOverflow: 'ellipsis' }}>{title}</Words>
                <Words size={8} colour={COLOURS.quiet}>
                  {note}
                </Words>
                <Words style={{ width: 28, textAlign: 'right' }}>{String(page)}</Words>
              </View>
            </View>
          ))}
        </Sheet>
      ))}
    </>
  );
}
