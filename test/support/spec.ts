const METHOD_ORDER = ['get', 'post', 'put', 'patch', 'delete'];

/** The operations of an OpenAPI document, those that only read first and those that delete last. */
export function operationsOf(spec: any): any[] {
  return Object.entries<any>(spec.paths)
    .flatMap(([path, methods]) =>
      Object.entries<any>(methods).map(([method, operation]) => ({ parameters: [], ...operation, path, method })),
    )
    .sort((a, b) => METHOD_ORDER.indexOf(a.method) - METHOD_ORDER.indexOf(b.method));
}

/** A value that fits a JSON schema. Its own example is used where it has one. */
export function sampleOf(spec: any, schema: any, depth = 0): any {
  if (schema.$ref) return sampleOf(spec, spec.components.schemas[schema.$ref.split('/').pop()], depth);
  const example = schema.example ?? schema.examples?.[0] ?? schema.default ?? schema.const ?? schema.enum?.[0];
  if (example !== undefined) return example;
  const choice = (schema.anyOf ?? schema.oneOf)?.[0];
  if (choice) return sampleOf(spec, choice, depth);
  if (schema.type === 'array')
    return Array.from({ length: schema.minItems || 1 }, () => sampleOf(spec, schema.items ?? {}, depth + 1));
  if (schema.type === 'object') {
    const properties = Object.entries(depth < 4 ? (schema.properties ?? {}) : {});
    return Object.fromEntries(properties.map(([name, property]) => [name, sampleOf(spec, property, depth + 1)]));
  }
  return { integer: Math.max(1, schema.minimum ?? 1), number: 0.5, boolean: false }[schema.type as string] ?? 'a';
}

/** Every copy of `value` in which one part, at any depth, is `replacement`. */
export function* withOnePartReplaced(value: any, replacement: unknown): Generator<unknown> {
  yield replacement;
  if (typeof value !== 'object' || value === null) return;
  for (const key of Array.isArray(value) ? [0] : Object.keys(value)) {
    for (const part of withOnePartReplaced(value[key], replacement)) {
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: part });
    }
  }
}
