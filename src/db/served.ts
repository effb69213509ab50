/** SQL for: the assignment of this alias is a present, served one of this kind. */
export const isServed = (alias: string, kind: string): string =>
  `${alias}.kind = '${kind}' and ${alias}.to_version is null and ${alias}.served`;
