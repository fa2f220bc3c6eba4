CREATE INDEX "former_ids_by_current" ON "former_ids" USING btree ("current_id");
--> statement-breakpoint
CREATE INDEX documents_by_dataset ON documents (kind, latest, substring(body from '"datasetId":"([^"]{1,64})"'));
