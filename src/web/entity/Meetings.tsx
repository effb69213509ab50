import { answer, api, type Schemas } from '../api.js';
import { TrustBadge } from '../components/badges.js';
import { Card } from '../components/layout.js';
import { Paged } from '../components/states.js';
import { Table } from '../components/Table.js';
import { joined } from '../format.js';
import { usePages, type Page } from '../hooks.js';
import { kindOfId, routeOf } from '../kinds.js';
import { TieList, type Tie } from './Ties.js';

const partIn = (link: Schemas['EntityMeeting' | 'MeetingEntity']): string =>
  joined([
    link.appeared_as,
    link.title,
    link.role,
    link.financial_interest,
    link.relevance,
    link.action,
    link.vote_result,
  ]);

const DOLLARS = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });

/** An entity's meetings, or a meeting's entities; and the decisions and sums that go with them. */
export function Meetings({ id }: { id: string }) {
  const kind = kindOfId(id);
  const request = (cursor: string | undefined, signal: AbortSignal) => ({
    params: { path: { id }, query: { cursor } },
    signal,
  });
  const ties = usePages(['meetings', id], async (cursor, signal): Promise<Page<Tie>> => {
    if (kind === 'meeting') {
      const page = await answer(api.GET('/v1/meetings/{id}/entities', request(cursor, signal)));
      return { ...page, data: page.data.map((link) => ({ ...link.entity, detail: partIn(link) })) };
    }
    const page = await answer(api.GET(routeOf(kind, '/{id}/meetings'), request(cursor, signal)));
    return { ...page, data: page.data.map((link) => ({ ...link, id: link.meeting_id, detail: partIn(link) })) };
  });
  const items = usePages(['items', id], (cursor, signal) =>
    answer(api.GET(routeOf(kind, '/{id}/items'), request(cursor, signal))),
  );
  return (
    <>
      <Card title={kind === 'meeting' ? 'Who and what came up' : 'Meetings'}>
        <Paged query={ties} empty="None are known.">
          {(rows) => <TieList ties={rows} />}
        </Paged>
      </Card>
      {items.data && items.data.length > 0 && (
        <Card title="Decisions and financial items">
          <Paged query={items} empty="None are known.">
            {(rows) => (
              <Table
                name="Items"
                rows={rows}
                columns={{
                  Item: (item) => joined([item.description, item.decision, item.vote_result]),
                  Amount: ({ amount, amount_text }) => (amount === null ? amount_text : DOLLARS.format(amount)),
                  Trust: (item) => <TrustBadge of={item} />,
                }}
              />
            )}
          </Paged>
        </Card>
      )}
    </>
  );
}
