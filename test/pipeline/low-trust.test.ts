import { expect, test } from 'vitest';
import { idOf, load } from '../http/civic-data.js';
import { testDatabase } from '../support/database.js';
import { runPipeline } from '../support/runs.js';

const { pool } = await testDatabase();

const VOTERS = `id,first_name,middle_name,last_name,voter_id,birth_date,phone,email,address,city,state,zip
  1,Odell,Tavish,Quillfeather,100,1961-04-12,937-461-2044,,12 Tarn St,Dayton,OH,45402
  2,Odell,Corwin,Quillfeather,,1988-11-23,,odell@quillfeather.org,88 Larkmoor Dr,Toledo,OH,43604
  3,Ilse,,Okonkwell,300,1975-09-30,,,640 Fennick Ave,Dayton,OH,45402`;

const HEADER = 'id,full_name,voter_id,phone,email,address,city,state,zip,event_id';
const INVENTED = [
  // Everything of one Odell, and the email of the other.
  'bridge,Odell Quillfeather,100,937-461-2044,odell@quillfeather.org,12 Tarn St,Dayton,OH,45402,e1',
  // A made-up name with a real voter's id and address.
  'name,Marisette Brindlewood,300,,,640 Fennick Ave,Dayton,OH,45402,e1',
  // A real voter, often, with a made-up middle name and address.
  ...[1, 2, 3, 4].map(
    (copy) => `address${copy},Ilse Zephyrine Okonkwell,300,,,9 Imaginary Way,Dayton,OH,45402,e${copy}`,
  ),
];

/** The voters' ids, and each golden value that the voter file gave. */
async function voters() {
  const { rows } = await pool.query(`
    select master_person_id, full_name, given_name, middle_name, family_name, birth_date, address, city, zip5, trust_tier,
      (select to_jsonb(a) - '{sources,source_count,record_count,content_hash}'::text[] from mdm_address a
       join mdm_address_source_link own using (master_address_id) where own.record_id = link.record_id) as address_record
    from mdm_person_source_link link join mdm_person using (master_person_id)
    where source = 'voters' order by source_pk`);
  return rows;
}

test('made-up AI names and addresses never change an authoritative record or join two people', async () => {
  await load(pool, 'voters', { kind: 'person', trust: 1 }, VOTERS);
  await runPipeline(pool);
  const authoritative = await voters();
  expect(new Set(authoritative.map((voter) => voter.master_person_id)).size).toBe(3);

  const extracted = (rows, mode?) =>
    load(pool, 'extracted', { kind: 'person', preset: 'ai-extraction' }, [HEADER, ...rows].join('\n'), mode);
  const steps = [
    () => extracted(INVENTED),
    () =>
      extracted(
        INVENTED.map((row) => row.replace('Zephyrine', 'Quintessa').replace('9 Imaginary', '7 Fictive')),
        'replace',
      ),
    () =>
      extracted(
        INVENTED.map((row) => `again-${row}`),
        'append',
      ),
  ];
  for (const step of steps) {
    await step();
    for (const full of [false, true]) {
      expect((await runPipeline(pool, { full })).reason).toBeNull();
      expect(await voters()).toEqual(authoritative);
    }
  }

  const ilse = authoritative[2].master_person_id;
  expect(await idOf(pool, 'person', 'extracted', 'address1')).toBe(ilse);
  const { rows } = await pool.query(
    "select master_person_id, trust_tier from mdm_person where family_name = 'Brindlewood'",
  );
  expect(new Set(rows.map((row) => row.trust_tier))).toEqual(new Set(['ai_extracted']));
});
