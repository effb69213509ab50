import { withinEdits } from '../../../linkage/similarity.js';
import { comparison, NO_EVIDENCE, type Comparison } from '../../../linkage/spec.js';
import { agree, bothHave, compareTexts, measureText } from '../../../linkage/terms.js';

export const birth = comparison({
  field: 'birth',
  terms: ['birth_date', 'birth_year'],
  shows: ['birth_date', 'birth_year'],
  levels: {
    same_date: {
      m: 0.94,
      context: 'dates',
      frequency: { term: 'birth_date' },
      identifies: true,
      matchType: 'name_and_birth_date',
    },
    typo: { m: 0.03, context: 'dates', u: 0.0025, identifies: true },
    swapped_parts: { m: 0.005, context: 'dates', u: 0.0001 },
    same_year_other_day: { m: 0.012, context: 'dates', u: 0.015 },
    two_typos: { m: 0.004, context: 'dates', u: 0.03 },
    different_date: { m: 0.006, context: 'dates', u: 0.95 },
    same_year: { m: 0.95, context: 'years', frequency: { term: 'birth_year' } },
    year_apart: { m: 0.04, context: 'years', u: 0.035 },
    different_year: { m: 0.008, context: 'years', u: 0.95 },
  },
  bind({ terms: { birth_date: date, birth_year: year } }, level) {
    const yearAt = measureText(year, Number);
    const dates = compareTexts(date, (first, second) => {
      if (withinEdits(first, second, 1)) return level.typo;
      const [firstYear, month, day] = first.split('-');
      if (second === `${firstYear}-${day}-${month}`) return level.swapped_parts;
      if (second.startsWith(firstYear)) return level.same_year_other_day;
      return withinEdits(first, second, 2) ? level.two_typos : level.different_date;
    });
    return (a, b) => {
      if (bothHave(date, a, b)) return agree(date, a, b) ? level.same_date : dates(a, b);
      if (!bothHave(year, a, b)) return NO_EVIDENCE;
      const apart = Math.abs(yearAt(a) - yearAt(b));
      return apart === 0 ? level.same_year : apart === 1 ? level.year_apart : level.different_year;
    };
  },
});

/** Agreement says next to nothing that the given name has not said. */
export const gender = comparison({
  field: 'gender',
  terms: ['gender'],
  shows: ['gender'],
  levels: { same: { m: 0.99, u: 0.9, fixed: true }, different: { m: 0.01, u: 0.3, fixed: true } },
  bind:
    ({ terms }, level) =>
    (a, b) =>
      agree(terms.gender, a, b) ? level.same : level.different,
});

/** Mrs Harold Pym is the wife of Mr Harold Pym, unless the data shows that its titles are careless. */
export const title = comparison({
  field: 'title',
  terms: ['courtesy'],
  shows: ['title'],
  levels: { same: { m: 0.9995, u: 0.9995, fixed: true }, mr_and_mrs: { m: 0.0005, u: 0.5, fixed: true } },
  bind:
    ({ terms }, level) =>
    (a, b) =>
      agree(terms.courtesy, a, b) ? level.same : level.mr_and_mrs,
});

/** A phone or an email. People have several, so one that differs says little. */
export const contact = (field: 'phone' | 'email'): Comparison =>
  comparison({
    field,
    terms: [field],
    shows: [field],
    levels: {
      exact: { m: 0.75, frequency: { term: field }, identifies: true, matchType: `name_and_${field}` },
      typo: { m: 0.015, u: 0.001, fixed: true },
      different: { m: 0.235, u: 0.99 },
    },
    bind({ terms }, level) {
      const values = terms[field];
      const spelling = compareTexts(values, (first, second) =>
        withinEdits(first, second, 1) ? level.typo : level.different,
      );
      return (a, b) => (agree(values, a, b) ? level.exact : spelling(a, b));
    },
  });
