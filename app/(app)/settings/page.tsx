import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { formFields, paragraphsLast } from '@/components/register/form-fields';
import { AreaHeader } from '@/components/shell/area-header';
import { ActionButton } from '@/components/ui/action-button';
import type { FormField } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { ListDialog } from '@/components/ui/list-dialog';
import { textOptions } from '@/components/ui/options';
import { Empty, Fact, Section } from '@/components/ui/page';
import { ChangeDialog } from '@/components/ui/row-actions';
import { isoDate } from '@/lib/base/time';
import { loadContext } from '@/lib/register/catalogues/context';
import { ENTITY_FIELDS } from '@/lib/register/catalogues/entity';
import { countryName } from '@/lib/register/record/countries';
import { entityLine, lineText } from '@/lib/register/record/form';
import { formValues } from '@/lib/register/record/form-values';
import { loadSettings } from '@/lib/register/record/settings';
import { wordingFor } from '@/lib/register/record/wording';

export default async function SettingsPage(): Promise<ReactElement> {
  const { read, t } = await visit('register:manage');
  const { entities, catalogue } = await read(loadContext);
  const { twoPeople, managementApproves, adequacy } = await read(loadSettings);
  const fields = paragraphsLast(formFields(ENTITY_FIELDS, catalogue, t));
  const decisions = adequacy.decisions
    .map((one) => ({ ...one, country: countryName(one.country, t.language) }))
    .sort((a, b) => a.country.localeCompare(b.country, t.language));
  const decisionFields: FormField[] = [
    { name: 'country', label: t('field.country'), required: true },
    {
      name: 'limit',
      label: t('settings.limit'),
      options: textOptions('settings.limit', ['commercial', 'certified'], t),
    },
    { name: 'from', label: t('settings.from'), kind: 'date' },
    { name: 'until', label: t('settings.until'), kind: 'date' },
  ];
  const limits = ({ limit, from, until }: (typeof decisions)[number]): string[] =>
    [
      limit && t(`settings.limit.${limit}`),
      from && `${t('settings.from')} ${t.date(from)}`,
      until && `${t('settings.until')} ${t.date(until)}`,
    ].filter((one) => one !== null);
  return (
    <>
      <AreaHeader path="/settings" />
      <Section
        title={t('sheet.entities')}
        action={
          <FormDialog
            label={t(entities.length > 0 ? 'settings.addEntity' : 'settings.enterController')}
            look={entities.length > 0 ? 'button' : 'button-primary'}
            route="POST /entities"
            fields={fields}
          />
        }
      >
        {entities.length === 0 && <Empty>{t('settings.noEntity')}</Empty>}
        <dl>
          {entities.map((entity) => (
            <Fact
              key={entity.id}
              label={entity.name}
              action={
                <ChangeDialog
                  title={entity.name}
                  intro={t('catalogues.changeIntro')}
                  route="PUT /entities/{id}"
                  id={entity.id}
                  fields={fields}
                  values={formValues(ENTITY_FIELDS, entity, wordingFor(t, catalogue))}
                  fixed={{ revision: entity.revision }}
                />
              }
            >
              {entityLine(entity, t).details.join('\n')}
            </Fact>
          ))}
        </dl>
      </Section>
      <Section title={t('settings.rules')}>
        <dl>
          <Fact
            label={t('settings.management')}
            action={
              <ActionButton
                label={t(managementApproves ? 'ui.switchOff' : 'ui.switchOn')}
                title={t('settings.management')}
                route="PATCH /register/settings"
                body={{ managementApproves: !managementApproves }}
              />
            }
          >
            {t(managementApproves ? 'settings.managementOn' : 'settings.managementOff')}
          </Fact>
          <Fact
            label={t('settings.twoPeople')}
            action={
              <ActionButton
                label={t(twoPeople ? 'ui.switchOff' : 'ui.switchOn')}
                title={t('settings.twoPeople')}
                route="PATCH /register/settings"
                body={{ twoPeople: !twoPeople }}
              />
            }
          >
            {t(twoPeople ? 'settings.twoPeopleOn' : 'settings.twoPeopleOff')}
          </Fact>
          <Fact
            label={t('settings.adequacy')}
            note={t('settings.checkedOn', { date: t.date(adequacy.checkedOn) })}
            action={
              <ListDialog
                label={t('ui.change')}
                title={t('settings.adequacy')}
                route="PATCH /register/settings"
                within="adequacy"
                name="decisions"
                fixed={{ checkedOn: isoDate(Date.now()) }}
                fields={decisionFields}
                entries={decisions}
              />
            }
          >
            {decisions.map((one) => lineText({ title: one.country, details: limits(one) })).join(' · ')}
          </Fact>
        </dl>
      </Section>
    </>
  );
}
