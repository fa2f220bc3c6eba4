// Why a sign-in failed. The text for each cause is `auth.CAUSE`, which is also its name in the log.

import { detour } from './return-path';

const CAUSES = [
  'wrong',
  'throttled',
  'disabled',
  'notInvited',
  'noGroups',
  'noRole',
  'tooManyGroups',
  'noRoleHere',
  'noAddress',
  'useLink',
  'addressTaken',
  'linkSpent',
  'alreadyConnected',
  'declined',
  'interrupted',
  'failed',
] as const;
export type Cause = (typeof CAUSES)[number];

export interface Refusal {
  cause: Cause;
  /** The account's id, if there is one. */
  who?: string;
  /** For the operator's log alone. Never a name or an address. */
  detail?: string;
}

/** A session's token, or why there is none. */
export type SignIn = { token: string } | Refusal;

/** For a cause that came back in an address, where anything may stand. */
export const causeOf = (code: string | undefined): Cause => CAUSES.find((cause) => cause === code) ?? 'failed';

/** Where somebody starts again whose sign-in at the provider failed. */
export function retryPath({ next, invitation }: Departure, cause: Cause): string {
  return invitation
    ? `/setup?${new URLSearchParams({ token: invitation, error: cause })}`
    : detour('/sign-in', next, cause);
}

/** What somebody set out with for the provider: the link that they had opened, or their invitation's token. */
export interface Departure {
  next?: string;
  invitation?: string;
}
