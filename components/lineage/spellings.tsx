import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import { Fact, Lines } from '@/components/ui/page';
import { Pager } from '@/components/ui/table';
import type { Page } from '@/lib/base/page';
import type { NamingRule } from '@/lib/lineage/naming/rules';
import { isRedacted } from '@/lib/lineage/visibility';
import type { Name } from '@/lib/openlineage/naming';
import { NamingRuleDialog } from './naming-rule-dialog';

export const SPELLINGS_PER_PAGE = 10;

interface Props {
  kind: NamingRule['kind'];
  of: Name;
  page: Page<Name>;
}

/** The other names that a job or a dataset was sent under, and the way to keep them apart. */
export async function Spellings({ kind, of, page }: Props): Promise<ReactElement | null> {
  const { t, can } = await visitor();
  const others = page.items.filter(
    (one) => !isRedacted(one) && (one.name !== of.name || one.namespace !== of.namespace),
  );
  if (others.length === 0 && page.total <= page.items.length) return null;
  const name = `${of.name.replace(/\*?( \(.*\))?$/, '')}*`;
  return (
    <Fact
      label={t('dataset.aliases')}
      action={
        can('lineage:edit') && (
          <NamingRuleDialog
            label={t('naming.keepApart')}
            look="button-link"
            rule={{ kind, effect: 'apart', namespace: of.namespace, name }}
            next={`/${kind}s`}
          />
        )
      }
    >
      <Lines
        lines={others.map((one) => (one.namespace === of.namespace ? one.name : `${one.name} · ${one.namespace}`))}
      />
      <Pager page={page} cursorName="spellings" />
    </Fact>
  );
}
