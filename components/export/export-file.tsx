import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { KeepFresh } from '@/components/ui/keep-fresh';
import { Badge } from '@/components/ui/page';
import { withNote } from '@/components/ui/table';
import type { Export } from '@/lib/export/exports';

/** The download, or how far the export has come. */
export async function ExportFile({ file }: { file: Export }): Promise<ReactElement> {
  const { id, status, progress, error, format, size, sha256 } = file;
  const t = await translator();
  if (status === 'failed') return withNote(<Badge tone="bad">{t('exports.failed')}</Badge>, error);
  if (status !== 'ready') return <Badge tone="info">{t('exports.working', { share: progress / 100 })}</Badge>;
  return (
    <>
      <a className="link font-medium" href={`/api/v1/exports/${id}/file`}>
        {t('exports.download', { format: format.toUpperCase() })}
      </a>
      <div className="note" title={`SHA-256 ${sha256}`}>
        {t.number(Math.ceil((size ?? 0) / 1000))} kB · SHA-256 {sha256?.slice(0, 12)}
      </div>
    </>
  );
}

export function FreshWhileRendering({ files }: { files: Export[] }): ReactElement | null {
  return files.some(({ status }) => status === 'queued' || status === 'rendering') ? <KeepFresh /> : null;
}
