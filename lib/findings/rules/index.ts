import { idsOf, required } from '@/lib/base/collections';
import type { Rule } from '../rule';
import { assertionFailed } from './assertion-failed';
import { commitUnsigned } from './commit-unsigned';
import { contractEnding } from './contract-ending';
import { declarationStale } from './declaration-stale';
import { deletionOverdue } from './deletion-overdue';
import { dpiaDue } from './dpia-due';
import { edgeDisappeared } from './edge-disappeared';
import { exclusionContradicted } from './exclusion-contradicted';
import { jobUnassigned } from './job-unassigned';
import { legalBasisConflict } from './legal-basis-conflict';
import { legalBasisInvalid } from './legal-basis-invalid';
import { legalBasisMissing } from './legal-basis-missing';
import { noticeOutdated } from './notice-outdated';
import { processorUncontracted } from './processor-uncontracted';
import { provenanceContradicted } from './provenance-contradicted';
import { provenanceUnknown } from './provenance-unknown';
import { purposeCrossing } from './purpose-crossing';
import { recordDrift } from './record-drift';
import { recordIncomplete } from './record-incomplete';
import { recordOutdated } from './record-outdated';
import { retentionOutlived } from './retention-outlived';
import { retiredStillRunning } from './retired-still-running';
import { reviewOverdue } from './review-overdue';
import { runFailed } from './run-failed';
import { runStalled } from './run-stalled';
import { screeningDue } from './screening-due';
import { sourceSilent } from './source-silent';
import { specialCategoryUnjustified } from './special-category-unjustified';
import { transferUnassessed } from './transfer-unassessed';
import { transferUnprotected } from './transfer-unprotected';
import { undeclaredSource } from './undeclared-source';

export const RULES = [
  runFailed,
  runStalled,
  assertionFailed,
  commitUnsigned,
  provenanceContradicted,
  provenanceUnknown,
  deletionOverdue,
  jobUnassigned,
  exclusionContradicted,
  legalBasisMissing,
  legalBasisInvalid,
  legalBasisConflict,
  recordIncomplete,
  specialCategoryUnjustified,
  transferUnprotected,
  processorUncontracted,
  contractEnding,
  transferUnassessed,
  screeningDue,
  dpiaDue,
  reviewOverdue,
  declarationStale,
  recordDrift,
  recordOutdated,
  noticeOutdated,
  retiredStillRunning,
  purposeCrossing,
  undeclaredSource,
  retentionOutlived,
  edgeDisappeared,
  sourceSilent,
];

export type RuleId = (typeof RULES)[number]['id'];
export const RULE_IDS: RuleId[] = idsOf(RULES);

export function ruleOf(id: string): Rule<RuleId> {
  return required(
    RULES.find((rule) => rule.id === id),
    `rule ${id}`,
  );
}
