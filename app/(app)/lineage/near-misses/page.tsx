import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { DatasetLink } from '@/components/lineage/links';
import { NamingRuleDialog } from '@/components/lineage/naming-rule-dialog';
import { AreaHeader } from '@/components/shell/area-header';
import { ActionButton } from '@/components/ui/action-button';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { UndoButton } from '@/components/ui/row-actions';
import { type Column, Table, TableSection } from '@/components/ui/table';
import { listNamingRules } from '@/lib/ingest/naming-rules';
import { describeJoins } from '@/lib/lineage/joins';
import type { NamingRule } from '@/lib/lineage/naming/rules';
import { listLikelySeries, listNearMisses } from '@/lib/lineage/near-misses';
import type { Join } from '@/lib/lineage/projection/regroup';

const ENDS = ['from', 'to'] as const;

export default async function NearMissesPage(): Promise<ReactElement> {
  const { read, t, can } = await visit('lineage:read');
  const edits = can('lineage:edit');
  const misses = (await read(listNearMisses)).slice(0, 200);
  const joins = await read(describeJoins);
  const series = (await read(listLikelySeries)).slice(0, 200);
  const rules = await read(listNamingRules);
  const pattern: Column<Omit<NamingRule, 'effect'>> = [
    t('field.name'),
    ({ kind, namespace, name }) => (
      <>
        {name} <span className="note">{`${t(`label.${kind}`)} · ${namespace}`}</span>
      </>
    ),
  ];
  const ends = ENDS.map(
    (end): Column<Join> => [
      t(`joins.${end}`),
      ({ [end]: { namespace, name } }) => (name === null ? namespace : <DatasetLink dataset={{ namespace, name }} />),
    ],
  );
  const fields = ENDS.flatMap((end): FieldOf<'POST /lineage/joins'>[] => [
    { name: `${end}.namespace`, label: t(`joins.${end}`), required: true, hint: t('label.namespace') },
    { name: `${end}.name`, label: t('label.dataset'), hint: t('joins.nameHint') },
  ]);
  const sightings = ({ names, example }: (typeof series)[number]): string =>
    `${t('naming.names', { count: names })}. ${t('tags.example', { name: example })}`;
  const nameOfJoin = ({ from }: Join): string => from.name ?? from.namespace;
  return (
    <>
      <AreaHeader path="/lineage/near-misses">
        {edits && (
          <FormDialog label={t('joins.byHand')} intro={t('joins.intro')} route="POST /lineage/joins" fields={fields} />
        )}
      </AreaHeader>
      <Table
        rows={misses}
        empty={t('joins.none')}
        columns={ends}
        editable={edits}
        actions={(join) => (
          <ActionButton label={t('joins.join')} title={nameOfJoin(join)} route="POST /lineage/joins" body={join} />
        )}
      />
      <TableSection
        title={t('naming.series')}
        rows={series}
        columns={[pattern, [t('label.seen'), sightings]]}
        editable={edits}
        actions={({ kind, namespace, name }) => (
          <NamingRuleDialog
            label={t('naming.fold')}
            look="button-link"
            rule={{ kind, namespace, name, effect: 'together' }}
          />
        )}
      />
      <TableSection
        title={t('naming.exceptions')}
        action={edits && <NamingRuleDialog label={t('naming.add')} />}
        rows={rules}
        empty={t('naming.none')}
        columns={[
          pattern,
          [t('naming.effect'), ({ effect }) => t(`naming.${effect}`)],
          [t('label.by'), ({ by, at }) => `${by}, ${t.date(at)}`],
        ]}
        editable={edits}
        actions={({ id, name }) => <UndoButton title={name} route="DELETE /lineage/naming-rules/{id}" id={id} />}
      />
      <TableSection
        title={t('joins.made')}
        rows={joins}
        columns={[...ends, [t('label.by'), ({ by, at }) => `${by}, ${t.date(at)}`]]}
        editable={edits}
        actions={(join) => <UndoButton title={nameOfJoin(join)} route="DELETE /lineage/joins/{id}" id={join.id} />}
      />
    </>
  );
}
