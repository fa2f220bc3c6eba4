import auth from '@/lib/auth/messages';
import base from '@/lib/base/messages';
import cases from '@/lib/cases/messages';
import git from '@/lib/connectors/git/messages';
import connectors from '@/lib/connectors/messages';
import erasure from '@/lib/erasure/messages';
import evidence from '@/lib/evidence/messages';
import explore from '@/lib/explore/messages';
import exports from '@/lib/export/messages';
import verifying from '@/lib/export/verifying/messages';
import findings from '@/lib/findings/messages';
import ingest from '@/lib/ingest/messages';
import lineage from '@/lib/lineage/messages';
import notifications from '@/lib/notifications/messages';
import openlineage from '@/lib/openlineage/messages';
import activities from '@/lib/register/activities/messages';
import answers from '@/lib/register/answers/messages';
import assessments from '@/lib/register/assessments/messages';
import assignment from '@/lib/register/assignment/messages';
import attachments from '@/lib/register/attachments/messages';
import deletion from '@/lib/register/deletion/messages';
import claims from '@/lib/register/evidence/messages';
import imports from '@/lib/register/import/messages';
import notices from '@/lib/register/notices/messages';
import questionnaires from '@/lib/register/questionnaires/messages';
import record from '@/lib/register/record/messages';
import shell from './messages';

/** Every feature's texts, in ICU message format. */
export const messages = {
  ...auth,
  ...base,
  ...connectors,
  ...git,
  ...erasure,
  ...evidence,
  ...explore,
  ...exports,
  ...verifying,
  ...findings,
  ...ingest,
  ...shell,
  ...lineage,
  ...notifications,
  ...openlineage,
  ...activities,
  ...assignment,
  ...claims,
  ...imports,
  ...assessments,
  ...attachments,
  ...notices,
  ...questionnaires,
  ...record,
  ...answers,
  ...deletion,
  ...cases,
};
