import type { ReactElement } from 'react';
import { Fact, Lines } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import type { Page } from '@/lib/base/page';
import type { Translator } from '@/lib/language/translate';
import type { NamingRule } from '@/lib/lineage/naming/rules';
import { isRedacted } from '@/lib/lineage/visibility';
import type { Name } from '@/lib/openlineage/naming';
import { NamingRuleDialog } from './naming-rule-dialog';

export const SPELLINGS_PER_PAGE = 10;

interface Props {
  kind: NamingRule['kind'];
  of: Name & { id: string };
  page: Page<Name>;
  cursor: string | undefined;
  editable: boolean;
  t: Translator;
}

/** The other names that a job or a dataset was sent under, and the way to keep them apart. */
export function Spellings({ kind, of, page, cursor, editable, t }: Props): ReactElement | null {
  const others = page.items.filter(
    (one) => !isRedacted(one) && (one.name !== of.name || one.namespace !== of.namespace),
  );
  if (others.length === 0 && page.total <= page.items.length) return null;
  const name = `${of.name.replace(/\*?( \(.*\))?$/, '')}*`;
  return (
    <Fact
      label={t('dataset.aliases')}
      action={
        editable && (
          <NamingRuleDialog
            label={t('naming.keepApart')}
            look="button-link"
            rule={{ kind, effect: 'apart', namespace: of.namespace, name }}
            next={`/${kind}s`}
            t={t}
          />
        )
      }
    >
      <Lines
        lines={others.map((one) => (one.namespace === of.namespace ? one.name : `${one.name} · ${one.namespace}`))}
      />
      <Pager page={page} path={`/${kind}s/${of.id}`} filters={{ spellings: cursor }} cursorName="spellings" t={t} />
    </Fact>
  );
}
