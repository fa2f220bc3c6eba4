import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { JoinDialog } from '@/components/lineage/join-dialog';
import { LineageHeader } from '@/components/lineage/lineage-header';
import { DatasetLink } from '@/components/lineage/links';
import { NamingRuleDialog } from '@/components/lineage/naming-rule-dialog';
import { ActionButton } from '@/components/ui/action-button';
import type { Column } from '@/components/ui/page';
import { Section, Table } from '@/components/ui/page';
import { listNamingRules } from '@/lib/ingest/naming-rules';
import { describeJoins } from '@/lib/lineage/joins';
import type { NamingRule } from '@/lib/lineage/naming/rules';
import { listLikelySeries, listNearMisses } from '@/lib/lineage/near-misses';
import type { Join } from '@/lib/lineage/projection/regroup';
import { isRedacted } from '@/lib/lineage/visibility';
import type { Name } from '@/lib/openlineage/naming';

export const generateMetadata = titled('joins.title');

export default async function NearMissesPage(): Promise<ReactElement> {
  const { read, t, can } = await visit('lineage:read');
  const seen = <T extends Join>(joins: T[]): T[] =>
    joins.filter(({ from, to }) => !isRedacted(from as Name) && !isRedacted(to as Name));
  const misses = seen(await read(listNearMisses)).slice(0, 200);
  const joins = seen(await read(describeJoins));
  const visible = (one: Name): boolean => !isRedacted(one);
  const series = (await read(listLikelySeries)).filter(visible).slice(0, 200);
  const rules = (await read(listNamingRules)).filter(visible);
  const pattern: Column<Omit<NamingRule, 'effect'>> = [
    t('field.name'),
    ({ kind, namespace, name }) => (
      <>
        {name} <span className="note">{`${t(`label.${kind}`)} · ${namespace}`}</span>
      </>
    ),
  ];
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
      {series.length > 0 && (
        <Section title={t('naming.series')}>
          <Table
            rows={series}
            empty={null}
            columns={[
              pattern,
              [
                t('label.seen'),
                ({ names, example }) =>
                  `${t('naming.names', { count: names })}. ${t('tags.example', { name: example })}`,
              ],
              [
                '',
                ({ kind, namespace, name }) =>
                  can('lineage:edit') && (
                    <NamingRuleDialog
                      label={t('naming.fold')}
                      look="button-link"
                      rule={{ kind, namespace, name, effect: 'together' }}
                      t={t}
                    />
                  ),
              ],
            ]}
          />
        </Section>
      )}
      <Section
        title={t('naming.exceptions')}
        action={can('lineage:edit') && <NamingRuleDialog label={t('naming.add')} t={t} />}
      >
        <Table
          rows={rules}
          empty={t('naming.none')}
          columns={[
            pattern,
            [t('naming.effect'), ({ effect }) => t(`naming.${effect}`)],
            [t('label.by'), ({ by, at }) => `${by}, ${t.date(at)}`],
            [
              '',
              ({ id, name }) =>
                can('lineage:edit') && (
                  <ActionButton
                    label={t('ui.undo')}
                    title={name}
                    look="button-link"
                    route="DELETE /lineage/naming-rules/{id}"
                    id={id}
                  />
                ),
            ],
          ]}
        />
      </Section>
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
                      route="DELETE /lineage/joins/{id}"
                      id={join.id}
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
