import { z } from 'zod';
import { HttpError } from '@/lib/base/http-error';
import { patternSchema } from '@/lib/base/pattern';
import type { Actor } from '@/lib/evidence/audit-events';

export const ROLES = ['emitter', 'auditor', 'engineer', 'owner', 'council', 'management', 'dpo', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** `emitter` is for keys only. */
export const PERSON_ROLES = [
  'auditor',
  'engineer',
  'owner',
  'council',
  'management',
  'dpo',
  'admin',
] as const satisfies Role[];

/** The one table. An admin holds every permission; everything else is denied unless it stands here. */
const GRANTS = {
  'events:send': ['emitter', 'engineer'],
  'events:raw': ['engineer', 'dpo'],
  'sources:read': ['engineer', 'dpo'],
  'sources:connect': ['engineer'],
  'lineage:read': ['auditor', 'engineer', 'council', 'dpo'],
  'lineage:edit': ['engineer', 'dpo'],
  'lineage:preview': ['engineer', 'dpo'],
  'register:read': ['auditor', 'owner', 'council', 'management', 'dpo'],
  /** Without `register:manage`, only on activities that the person owns. */
  'register:draft': ['owner', 'dpo'],
  'register:manage': ['dpo'],
  /** The DPO, until the settings leave it to those with `register:decide`. */
  'register:approve': ['management', 'dpo'],
  'register:decide': ['management'],
  /** Without `access:manage`, only owners. */
  'access:invite': ['dpo'],
  /** Without it, a person sees and works on only the cases that they were put on. */
  'cases:manage': ['dpo'],
  'inbox:read': ['auditor', 'council', 'dpo'],
  /** Without `findings:read-all`, only those of activities that the person owns. */
  'findings:read': ['auditor', 'engineer', 'owner', 'council', 'management', 'dpo'],
  'findings:read-all': ['auditor', 'engineer', 'council', 'management', 'dpo'],
  'findings:comment': ['engineer', 'owner', 'council', 'dpo'],
  'findings:decide': ['council', 'dpo'],
  'meetings:read': ['auditor', 'council', 'management', 'dpo'],
  'exports:read': ['auditor', 'council', 'management', 'dpo'],
  'exports:make': ['auditor', 'management', 'dpo'],
  'exports:raw': ['dpo'],
  'exports:share': ['dpo'],
  'log:read': ['auditor', 'council', 'dpo'],
  'log:prove': ['auditor', 'engineer', 'council', 'dpo'],
  'events:erase': ['dpo'],
  'app:use': ['auditor', 'engineer', 'owner', 'council', 'management', 'dpo'],
  'account:own': ['auditor', 'engineer', 'owner', 'council', 'management', 'dpo'],
  'access:manage': [],
  'connectors:manage': [],
} satisfies Record<string, Role[]>;

export type Permission = keyof typeof GRANTS;

/** A person or a key, as established for one request. */
export interface Principal extends Actor {
  roles: Role[];
  /** The job namespaces that a key is limited to. */
  namespaces: string[] | null;
  environment?: string;
  hiddenNamespaces?: string[];
  sessionId?: string;
  /** Until they have set one up, they reach only their own account. */
  needsSecondFactor?: boolean;
}

export const hiddenNamespacesSchema = z
  .array(patternSchema)
  .optional()
  .describe('Patterns of namespaces whose datasets and jobs are shown without names');

export function rolesWith(permission: Permission): Role[] {
  return [...GRANTS[permission], 'admin'];
}

export function may(principal: Pick<Principal, 'roles' | 'needsSecondFactor'>, permission: Permission): boolean {
  if (principal.needsSecondFactor && permission !== 'account:own') return false;
  return rolesWith(permission).some((role) => principal.roles.includes(role));
}

export function authorize(principal: Principal, permission: Permission): void {
  if (may(principal, permission)) return;
  if (principal.needsSecondFactor) throw new HttpError(403, 'account.factorNeeded');
  throw new HttpError(403, 'refusal.forbidden', {
    held: principal.roles.join(', '),
    needed: rolesWith(permission).join(', '),
  });
}
