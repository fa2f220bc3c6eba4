import type { ReactElement, ReactNode } from 'react';
import { translator } from '@/app/_session/visit';
import { Badge, Fact, Section } from '@/components/ui/page';
import { sameJson } from '@/lib/base/collections';
import type { Edition } from '@/lib/register/activities/edition';
import { formOf, type Row } from '@/lib/register/record/form';
import { OriginNote } from './origin-note';

export type EditedField = Row['field'] | 'details';

interface Props {
  edition: Edition;
  editor(field: EditedField): ReactNode;
}

async function Answer({ row: { field, lines, required } }: { row: Row }): Promise<ReactNode> {
  const t = await translator();
  if (lines.length === 0 && required) return <Badge tone="warn">{t('form.unanswered')}</Badge>;
  if (lines.length === 0) return <span className="text-quiet">{t('form.unanswered')}</span>;
  return lines.map(({ title, details, origin }, index) => (
    <div key={String(index)}>
      <div>{title}</div>
      {details.length > 0 && <div className="text-quiet">{details.join('\n')}</div>}
      {origin && !sameJson(origin, lines[index + 1]?.origin) && <OriginNote origin={origin} field={field} />}
    </div>
  ));
}

export async function RecordForm({ edition, editor }: Props): Promise<ReactElement> {
  const t = await translator();
  const { head, body } = formOf(edition, t);
  const fact = (row: Row, action?: ReactNode): ReactElement => (
    <Fact key={row.field} id={row.field} label={row.label} note={row.article} action={action}>
      <Answer row={row} />
    </Fact>
  );
  return (
    <>
      <Section title={t('activity.record')}>
        <dl>{body.map((row) => fact(row, editor(row.field)))}</dl>
      </Section>
      <Section title={t('activity.details')} action={editor('details')}>
        <dl>
          {head
            .filter(({ field, lines }) => lines.length > 0 || ['department', 'owner', 'reviewOn'].includes(field))
            .map((row) => fact(row))}
        </dl>
      </Section>
    </>
  );
}
