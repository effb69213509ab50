-- In 0.1.0, a change near one mention of a row could end the entity of the row's other mention, as of a spouse.
-- An id that still has records has not ended, and with another digest of its settings a kind is next resolved whole.
DELETE FROM "ended_id" e WHERE EXISTS (SELECT FROM "assignment" WHERE entity_id = e.id AND to_version IS NULL);--> statement-breakpoint
UPDATE "kind_state" SET settings = settings || ',mend' WHERE kind IN (
  SELECT closed.kind FROM "assignment" closed
  JOIN "assignment" other ON (other.record_id, other.kind) = (closed.record_id, closed.kind) AND other.to_version IS NULL
  WHERE closed.to_version IS NOT NULL
  GROUP BY closed.kind, closed.record_id, closed.part HAVING bool_and(other.part <> closed.part)
);
