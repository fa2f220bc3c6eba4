import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { optionsOf } from '@/lib/register/record/vocabularies';

/** An owner goes on to the one form, and is not asked for a role under the law. */
export async function NewActivityDialog(): Promise<ReactElement> {
  const { t, can } = await visitor();
  const manages = can('register:manage');
  const role: FieldOf<'POST /activities'> = {
    name: 'role',
    label: t('field.role'),
    required: true,
    options: optionsOf('role', t.language),
  };
  return (
    <FormDialog
      label={t('register.declare')}
      intro={t('register.declareIntro')}
      submit={t('register.create')}
      look="button-primary"
      route="POST /activities"
      next={manages ? '/register/{id}' : '/register/{id}/review'}
      fields={[{ name: 'name', label: t('field.name'), required: true }, ...(manages ? [role] : [])]}
    />
  );
}
