import { areStrangers, ladderResolver } from '../../linkage/rule-ladder/resolver.js';
import { valueAt } from '../../linkage/table.js';
import { nameNorm } from '../../normalize/text.js';
import type { Cell, Kind } from '../kind.js';
import { plainFields } from '../members.js';
import { conformBills } from './conform.js';
import { billLadder } from './ladder.js';

/** `HB 123 An act relating to water`. */
const nameOf = (number: Cell, title: Cell): string => [number, title].filter(Boolean).join(' ');

export const bill: Kind = {
  name: 'bill',
  plural: 'bills',
  conform: conformBills,
  resolver: ladderResolver(billLadder),
  keyColumns: ['openstates_id', 'bill_number', 'title', 'state', 'year'],
  goldenFields: plainFields(
    'openstates_id',
    'bill_number',
    'title',
    'type',
    'jurisdiction',
    'state',
    'session',
    'year',
    'status',
    'url',
  ),
  nameColumn: 'name',
  namesOf({ table }, row) {
    const name = nameOf(valueAt(table, 'bill_number', row), valueAt(table, 'title', row));
    return name ? [name] : [];
  },
  derive(golden) {
    golden.name = nameOf(golden.bill_number, golden.title) || golden.openstates_id;
    golden.name_norm = nameNorm(golden.name as string);
  },
  foundingKey: ({ table }, row) => valueAt(table, 'openstates_id', row),
  isStranger: (mentions, before, after) => areStrangers(billLadder, mentions, before, after),
};
