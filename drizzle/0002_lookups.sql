CREATE INDEX "mdm_address_place_geoid_index" ON "mdm_address" USING btree ("place_geoid") WHERE place_geoid is not null;--> statement-breakpoint
CREATE INDEX "assignment_jurisdiction" ON "assignment" USING btree ("record_id") WHERE kind = 'jurisdiction' and to_version is null;--> statement-breakpoint
CREATE INDEX "mdm_meeting_name_trigrams" ON "mdm_meeting" USING gin ("name_norm" gin_trgm_ops);