/** What a ladder knows of one record. */
export interface Profile {
  /** Everything that `conflict` reads. A cluster is checked against one record for each distinct set of traits. */
  traits: Record<string, string | number>;
  /** It carries an id from an official register. Other records are matched to such records before each other. */
  registered: boolean;
  /** It only points at an entity, as a person's row points at a city. Equal references always stay together. */
  isReference?: boolean;
}

/** One rule. A record tries the rungs in turn, and the first that finds anything decides. */
export interface Rung<P> {
  /** The `match_method` of the records that it joins. */
  method: string;
  /** Only records that share a key are compared. */
  keys(profile: P): string[];
  /** How sure the rule is that the two are one entity, or 0. It is symmetric. */
  confidence(a: P, b: P): number;
  /** False where the holders of a key show that it stands for no single entity. */
  identifies?(holders: P[]): boolean;
  /** It compares an identifier. That counts for a low-trust record only where the names agree too. */
  isIdentifier?: boolean;
  /** Its matches are near misses, which within one source are more likely two entities than a slip. */
  isApproximate?: boolean;
}

/** The matching rules of a kind whose records are told apart by ids and exact names, not by weighing evidence. */
export interface Ladder<P extends Profile> {
  /** The columns that `profile` reads. */
  columns: readonly string[];
  profile(cells: Record<string, string>, source: string): P;
  rungs: readonly Rung<P>[];
  /** Why the two cannot be one entity. */
  conflict(a: P['traits'], b: P['traits']): string | undefined;
  namesAgree(a: P, b: P): boolean;
  /** The rung whose identifier makes a record registered. */
  registeredBy(profile: P): string;
}

/** The first of the traits that both records have, with different values. */
export function differingTrait<T extends Profile['traits']>(a: T, b: T, names: readonly (keyof T & string)[]) {
  const name = names.find((trait) => a[trait] && b[trait] && a[trait] !== b[trait]);
  return name && `different_${name}`;
}

/** A rung on which equal, non-blank values mean one entity. */
export const identifierRung = <P>(method: string, idOf: (profile: P) => string): Rung<P> => ({
  method,
  isIdentifier: true,
  keys: (profile) => (idOf(profile) ? [idOf(profile)] : []),
  confidence: () => 1,
});
