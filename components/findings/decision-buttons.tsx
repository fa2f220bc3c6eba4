'use client';

import type { ReactElement } from 'react';
import type { FormField, FormValues, Option } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { useT } from '@/components/ui/language';
import { reasonField } from '@/components/ui/options';

type Status = 'open' | 'acknowledged' | 'resolved' | 'accepted' | 'dismissed';
const KEYS: Partial<Record<Status, string>> = { acknowledged: 'a', resolved: 'r', dismissed: 'd' };

interface Props {
  ids: string[];
  /** Only a control finding can be resolved: the others close themselves. */
  resolvable: boolean;
  reopenable?: boolean;
  people: Option[];
  task?: FormValues;
  /** What is being decided, where several of these stand on one page. */
  about?: string;
  /** The page to stay on, so that a decided finding does not leave the screen. */
  next?: string;
}

export function DecisionButtons({ ids, resolvable, reopenable, people, task, about, next }: Props): ReactElement {
  const t = useT();
  const common = { intro: t('decide.applies', { count: ids.length }), title: about, next };
  const statuses = (
    ['acknowledged', resolvable && 'resolved', 'accepted', 'dismissed', reopenable && 'open'] as const
  ).filter((one) => typeof one === 'string');
  const reason = reasonField(t);
  const expiry: FormField<'expiresOn'> = {
    name: 'expiresOn',
    label: t('finding.expiresOn'),
    kind: 'date',
    required: true,
    hint: t('finding.expiryHint'),
  };
  return (
    <>
      {statuses.map((status) => (
        <FormDialog
          key={status}
          {...common}
          shortcut={KEYS[status]}
          label={t(`decide.${status}`)}
          submit={t(`decide.${status}`)}
          route="POST /findings/decisions"
          fixed={{ ids, status }}
          fields={status === 'accepted' ? [reason, expiry] : [reason]}
        />
      ))}
      <FormDialog
        {...common}
        shortcut="s"
        label={t('finding.assign')}
        route="POST /findings/assignments"
        fixed={{ ids }}
        values={task}
        fields={[
          { name: 'assigneeId', label: t('finding.assignee'), options: people },
          { name: 'dueOn', label: t('finding.dueOn'), kind: 'date' },
        ]}
      />
    </>
  );
}
