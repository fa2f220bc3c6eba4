'use client';

import type { ReactElement } from 'react';
import type { FormField, Option } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { useT } from '@/components/ui/language';
import { reasonField } from '@/components/ui/options';
import { pluck } from '@/lib/base/collections';
import type { Shown } from '@/lib/findings/decisions/seen';

type Status = 'open' | 'acknowledged' | 'resolved' | 'accepted' | 'dismissed';
type TaskField = 'assigneeId' | 'dueOn';
const KEYS: Partial<Record<Status, string>> = { acknowledged: 'a', resolved: 'r', dismissed: 'd' };

interface Props {
  findings: Shown[];
  reopenable?: boolean;
  people: Option[];
  /** What is being decided, where several of these stand on one page. */
  about?: string;
  /** The page to stay on, so that a decided finding does not leave the screen. */
  next?: string;
}

export function DecisionButtons({ findings, reopenable, people, about, next }: Props): ReactElement {
  const t = useT();
  const seen = pluck(findings, 'seen');
  const ids = pluck(seen, 'id');
  // Only a control finding can be resolved: the others close themselves.
  const resolvable = findings.every((one) => one.resolvable);
  const differs = (name: TaskField): boolean => new Set(findings.map((one) => one[name])).size > 1;
  const shared = (name: TaskField): string | null => (differs(name) ? null : (findings[0]?.[name] ?? null));
  const hint = (name: TaskField): string | undefined => (differs(name) ? t('finding.taskDiffers') : undefined);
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
          fixed={{ ids, status, seen }}
          fields={status === 'accepted' ? [reason, expiry] : [reason]}
        />
      ))}
      <FormDialog
        {...common}
        shortcut="s"
        label={t('finding.assign')}
        route="POST /findings/assignments"
        fixed={{ ids }}
        changesOnly
        values={{ assigneeId: shared('assigneeId'), dueOn: shared('dueOn') }}
        fields={[
          { name: 'assigneeId', label: t('finding.assignee'), options: people, hint: hint('assigneeId') },
          { name: 'dueOn', label: t('finding.dueOn'), kind: 'date', hint: hint('dueOn') },
        ]}
      />
    </>
  );
}

export function CommentButton({ ids }: { ids: string[] }): ReactElement {
  const t = useT();
  return (
    <FormDialog
      shortcut="c"
      label={t('finding.comment')}
      route="POST /findings/comments"
      fixed={{ ids }}
      fields={[{ name: 'text', label: t('finding.commentText'), kind: 'paragraph', required: true }]}
    />
  );
}
