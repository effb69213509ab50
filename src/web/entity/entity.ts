import { useQuery } from '@tanstack/react-query';
import { answer, api, type Schemas } from '../api.js';
import { kindOfId, routeOf } from '../kinds.js';

export type Entity = Schemas['Person' | 'Organization' | 'Jurisdiction' | 'Bill' | 'Meeting' | 'Address'];
export type SourceRecord = Schemas['SourceRecord'];

export const useEntity = (id: string) =>
  useQuery<Entity>({
    queryKey: ['entity', id],
    queryFn: ({ signal }) => answer(api.GET(routeOf(kindOfId(id), '/{id}'), { params: { path: { id } }, signal })),
  });

export const referenceTo = ({ source, source_pk, part }: Pick<SourceRecord, 'source' | 'source_pk' | 'part'>) => ({
  source,
  source_pk,
  part,
});

const SHOWN_KEY_LENGTH = 14;

export const recordName = ({ source, source_pk: key }: Pick<SourceRecord, 'source' | 'source_pk'>): string =>
  `${source} ${key.length > SHOWN_KEY_LENGTH ? `…${key.slice(2 - SHOWN_KEY_LENGTH)}` : key}`;
