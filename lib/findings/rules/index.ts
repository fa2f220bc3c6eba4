import { required } from '@/lib/base/collections';
import type { Rule } from '../rule';
import { assertionFailed } from './assertion-failed';
import { commitUnsigned } from './commit-unsigned';
import { runFailed } from './run-failed';

export const RULES = [runFailed, assertionFailed, commitUnsigned];

export type RuleId = (typeof RULES)[number]['id'];
export const RULE_IDS: RuleId[] = RULES.map((rule) => rule.id);

export function ruleOf(id: string): Rule<RuleId> {
  return required(
    RULES.find((rule) => rule.id === id),
    `rule ${id}`,
  );
}
