CREATE INDEX "former_ids_by_current" ON "former_ids" USING btree ("current_id");
--> statement-breakpoint
CREATE INDEX documents_by_dataset ON documents (kind, latest, left(split_part(split_part(body, '"datasetId":"', 2), '"', 1), 64));
