import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { AreaHeader } from '@/components/shell/area-header';
import { FormDialog } from '@/components/ui/form-dialog';
import { storedSecretField } from '@/components/ui/options';
import { Badge, Section } from '@/components/ui/page';
import { ChangeDialog } from '@/components/ui/row-actions';
import { TableSection, withNote } from '@/components/ui/table';
import { timeStampAuthority } from '@/lib/export/signing/authority';
import { listCertificates } from '@/lib/export/signing/signing-key';

export default async function SigningPage(): Promise<ReactElement> {
  const { read, t } = await visit('connectors:manage');
  const certificates = await read(listCertificates);
  const authority = await read(timeStampAuthority);
  const rotate = { route: 'POST /signing-certificates', intro: t('signing.rotateIntro') } as const;
  return (
    <>
      <AreaHeader path="/settings/signing" />
      <TableSection
        title={t('exports.certificate')}
        action={
          <>
            <FormDialog {...rotate} label={t('signing.make')} />
            <FormDialog
              {...rotate}
              label={t('signing.load')}
              look="button-primary"
              fields={[
                { name: 'content', label: t('import.file'), kind: 'file', required: true, hint: t('signing.fileHint') },
                { name: 'password', label: t('auth.password'), kind: 'password' },
              ]}
            />
          </>
        }
        rows={certificates}
        empty={t('notFound.certificate')}
        columns={[
          [t('field.name'), ({ subject, fingerprint }) => withNote(subject, fingerprint)],
          [t('signing.issuer'), ({ selfSigned, issuer }) => (selfSigned ? t('signing.selfMade') : issuer)],
          [t('settings.until'), ({ validTo }) => t.date(validTo)],
          [t('label.status'), (one) => one === certificates[0] && <Badge tone="good">{t('settings.active')}</Badge>],
        ]}
      />
      <Section
        title={t('signing.authority')}
        action={
          <ChangeDialog
            title={t('signing.authority')}
            intro={t('signing.authorityIntro')}
            route="PUT /time-stamp-authority"
            values={authority}
            fields={[
              { name: 'url', label: 'URL' },
              { name: 'username', label: t('connector.username') },
              { name: 'password', label: t('auth.password'), kind: 'password', hint: t('connector.secretHint') },
              ...(authority.url ? [storedSecretField(t)] : []),
            ]}
          />
        }
      >
        <p className="text-quiet">{authority.url ?? t('signing.noAuthority')}</p>
      </Section>
    </>
  );
}
