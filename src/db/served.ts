/** SQL for: the assignment of this alias is a present, served one of this kind. */
export const isServed = (alias: string, kind: string): string =>
  `${alias}.kind = '${kind}' and ${alias}.to_version is null and ${alias}.served`;

/** SQL for: the row of this assignment names no hidden person. Whatever else such a row says may be about them. */
export const hidesNobody = (alias: string): string => `not exists (
  select from assignment hidden
  where hidden.record_id = ${alias}.record_id and not hidden.served and hidden.to_version is null and hidden.kind = 'person')`;
