// Finds a person and lists the records behind them.
//   NAMESAKE_URL=http://127.0.0.1:3000 NAMESAKE_KEY=... node examples/search.mjs 'Bob Bramblewick'
import { createClient } from 'namesake/client';

const api = createClient({ baseUrl: process.env.NAMESAKE_URL, key: process.env.NAMESAKE_KEY });

const found = await api.GET('/v1/persons/search', { params: { query: { q: process.argv[2], limit: 1 } } });
if (found.error) throw new Error(found.error.detail);

for (const hit of found.data.data) {
  const person = await api.GET('/v1/persons/{id}', { params: { path: { id: hit.id } } });
  if (person.error) throw new Error(person.error.detail);
  console.log(hit.full_name);
  for (const { source, source_pk } of person.data.sources) console.log(`  ${source} ${source_pk}`);
}
