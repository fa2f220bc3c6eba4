'use client';

import type { ReactElement } from 'react';
import { Checkbox, type FormField } from '@/components/ui/field';
import { useT } from '@/components/ui/language';
import { Modal } from '@/components/ui/modal';
import { Fact, Section } from '@/components/ui/page';
import type { EntityValues } from '@/lib/register/catalogues/entity';
import type { ImportResult } from '@/lib/register/import/import-register';
import { ValuesForm } from './correction';
import type { Import } from './use-import';

interface OrganisationProps {
  state: Import;
  offer: EntityValues;
  fields: FormField[];
}

export function OrganisationOffer({
  state: { upload, preview, attempt },
  offer,
  fields,
}: OrganisationProps): ReactElement {
  const t = useT();
  const values = (upload.organisation ?? offer) as Record<string, string | null>;
  const save = (organisation: object): Promise<void> =>
    attempt({ ...upload, organisation: organisation as EntityValues });
  return (
    <Section
      card
      title={t('import.organisation')}
      action={
        <Modal label={t('import.correct')} title={t('import.organisation')}>
          {(close) => <ValuesForm fields={fields} values={values} path="organisation" save={save} close={close} />}
        </Modal>
      }
    >
      <Checkbox
        label={t('import.takeOrganisation')}
        checked={Boolean(upload.organisation)}
        onChange={() => preview({ ...upload, organisation: upload.organisation ? undefined : offer })}
      />
      <dl>
        {fields.map(({ name, label }) => (
          <Fact key={name} label={label}>
            {values[name]}
          </Fact>
        ))}
      </dl>
    </Section>
  );
}

export function AlikeTerms({
  state: { upload, preview },
  alike,
}: {
  state: Import;
  alike: ImportResult['alike'];
}): ReactElement {
  const t = useT();
  const chosen = upload.sameTerms ?? [];
  return (
    <Section card title={t('import.alike')}>
      <p className="text-quiet">{t('import.alikeLead')}</p>
      <div className="max-h-72 overflow-y-auto p-0.5">
        {alike.map(({ kind, term, into, name, intoName }) => {
          const others = chosen.filter((one) => one.kind !== kind || one.term !== term);
          const ticked = others.length < chosen.length;
          return (
            <Checkbox
              key={`${kind} ${term}`}
              label={`${t(`catalogue.${kind}`)}: ${t('import.alikePair', { name, into: intoName })}`}
              checked={ticked}
              onChange={() => preview({ ...upload, sameTerms: ticked ? others : [...others, { kind, term, into }] })}
            />
          );
        })}
      </div>
    </Section>
  );
}
