/** What a reader may see. Lists apply it in SQL. */
export interface Visibility {
  /** The known namespaces that are hidden from them. */
  hidden: string[];
  /** Whether a namespace is hidden, in any spelling and known or not. */
  hides(namespace: string): boolean;
  /** Only the findings that are assigned to this person, or belong to an activity of theirs. */
  ownerId: string | null;
  /** Error texts, check values and the rest of an event's free text can quote people's data. */
  freeText: boolean;
  /** The exports of cases and of the register of breaches. */
  caseExports: boolean;
}

/** The installation's own view. No page or route is given it. */
export const UNRESTRICTED: Visibility = {
  hidden: [],
  hides: () => false,
  ownerId: null,
  freeText: true,
  caseExports: true,
};
