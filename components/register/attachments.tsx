import type { ReactElement } from 'react';
import type { z } from 'zod';
import { visitor } from '@/app/_session/visit';
import { textOptions } from '@/components/ui/options';
import { dotted } from '@/components/ui/page';
import { RemoveDialog } from '@/components/ui/row-actions';
import { ATTACHMENT_LIMIT_MIB, type attachmentSchema, TOPICS_OF } from '@/lib/register/attachments/attachment';
import { AttachDialog } from './attach-dialog';

interface Props {
  owner: { activityId: string } | { recipientId: string };
  name: string;
  files: z.infer<typeof attachmentSchema>[];
  editable: boolean;
}

export async function Attachments({ owner, name, files, editable }: Props): Promise<ReactElement> {
  const { t, can } = await visitor();
  const mayChange = (topic: string): boolean => editable && (topic !== 'assessment' || can('register:manage'));
  const topics = textOptions('attachment', TOPICS_OF['activityId' in owner ? 'activity' : 'recipient'], t).filter(
    ({ value }) => mayChange(value),
  );
  return (
    <div className="space-y-1.5">
      {files.map(({ id, fileName, topic, datedOn }) => (
        <div key={id}>
          <a className="link" href={`/api/v1/attachments/${id}/file`}>
            {fileName}
          </a>
          <div className="note">
            {dotted(t(`attachment.${topic}`), datedOn && t.date(datedOn))}{' '}
            {mayChange(topic) && (
              <RemoveDialog
                title={fileName}
                intro={t('attachments.removeIntro')}
                route="DELETE /attachments/{id}"
                id={id}
              />
            )}
          </div>
        </div>
      ))}
      {editable && <AttachDialog owner={owner} title={name} topics={topics} limitMib={ATTACHMENT_LIMIT_MIB} />}
    </div>
  );
}
