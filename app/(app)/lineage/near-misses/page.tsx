import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { JoinDialog } from '@/components/lineage/join-dialog';
import { LineageHeader } from '@/components/lineage/lineage-header';
import { DatasetLink } from '@/components/lineage/links';
import { ActionButton } from '@/components/ui/action-button';
import type { Column } from '@/components/ui/page';
import { Section, Table } from '@/components/ui/page';
import { describeJoins, listNearMisses } from '@/lib/lineage/joins';
import type { Join } from '@/lib/lineage/regroup';
import { hides } from '@/lib/lineage/veil';

export const generateMetadata = titled('joins.title');

export default async function NearMissesPage(): Promise<ReactElement> {
  const { store, principal, t, can } = await visit('lineage:read');
  const seen = <T extends Join>(joins: T[]): T[] =>
    joins.filter(({ from, to }) => !hides(principal, from.namespace) && !hides(principal, to.namespace));
  const [misses, joins] = [seen(await listNearMisses(store)).slice(0, 200), seen(await describeJoins(store))];
  const ends = (['from', 'to'] as const).map(
    (end): Column<Join> => [
      t(`joins.${end}`),
      ({ [end]: { namespace, name } }) => (name === null ? namespace : <DatasetLink dataset={{ namespace, name }} />),
    ],
  );
  const nameOfJoin = ({ from }: Join): string => from.name ?? from.namespace;
  return (
    <>
      <LineageHeader path="/lineage/near-misses" lead="joins.lead" t={t}>
        {can('lineage:edit') && <JoinDialog />}
      </LineageHeader>
      <Table
        rows={misses}
        empty={t('joins.none')}
        columns={[
          ...ends,
          [
            '',
            (join) =>
              can('lineage:edit') && (
                <ActionButton
                  label={t('joins.join')}
                  title={nameOfJoin(join)}
                  look="button-link"
                  route="POST /lineage/joins"
                  body={join}
                />
              ),
          ],
        ]}
      />
      {joins.length > 0 && (
        <Section title={t('joins.made')}>
          <Table
            rows={joins}
            empty={null}
            columns={[
              ...ends,
              [t('label.by'), ({ by, at }) => `${by}, ${t.date(at)}`],
              [
                '',
                (join) =>
                  can('lineage:edit') && (
                    <ActionButton
                      label={t('ui.undo')}
                      title={nameOfJoin(join)}
                      look="button-link"
                      route={`DELETE /lineage/joins/${join.id}`}
                    />
                  ),
              ],
            ]}
          />
        </Section>
      )}
    </>
  );
}
