import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import { KeepFresh } from '@/components/ui/keep-fresh';
import { Badge } from '@/components/ui/page';
import { withNote } from '@/components/ui/table';
import { downloadRefusal, type Export } from '@/lib/export/exports';

/** The download, or how far the export has come. */
export async function ExportFile({ file }: { file: Export }): Promise<ReactElement> {
  const { id, status, progress, error, format, size, sha256 } = file;
  const { t, principal } = await visitor();
  const refusal = downloadRefusal(principal, file);
  if (status === 'failed') return withNote(<Badge tone="bad">{t('exports.failed')}</Badge>, error);
  if (status === 'withdrawn') return <Badge tone="plain">{t('exports.withdrawn')}</Badge>;
  if (refusal) return <span className="note">{t(refusal)}</span>;
  if (status !== 'ready') return <Badge tone="info">{t('exports.working', { share: progress / 100 })}</Badge>;
  return (
    <>
      <a className="link font-medium" href={`/api/v1/exports/${id}/file`}>
        {t('exports.download', { format: format.toUpperCase() })}
      </a>
      <div className="note" title={`SHA-256 ${sha256}`}>
        {t.number(Math.ceil((size ?? 0) / 1000))} kB
      </div>
      {file.rawEvents && <div className="note">{t('exports.rawEvents')}</div>}
      {file.holdsErased && <Badge tone="warn">{t('exports.holdsErased')}</Badge>}
    </>
  );
}

export function FreshWhileRendering({ files }: { files: Export[] }): ReactElement | null {
  return files.some(({ status }) => status === 'queued' || status === 'rendering') ? <KeepFresh /> : null;
}
