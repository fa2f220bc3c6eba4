import type { ReactElement } from 'react';
import { KeepFresh } from '@/components/ui/keep-fresh';
import { Badge } from '@/components/ui/page';
import type { Export } from '@/lib/export/exports';
import type { Translator } from '@/lib/language/translate';

/** The download, or how far the export has come. */
export function ExportFile({
  file: { id, status, progress, error, format, size, sha256 },
  t,
}: {
  file: Export;
  t: Translator;
}): ReactElement {
  if (status === 'failed')
    return (
      <>
        <Badge tone="bad">{t('exports.failed')}</Badge>
        <div className="note">{error}</div>
      </>
    );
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
