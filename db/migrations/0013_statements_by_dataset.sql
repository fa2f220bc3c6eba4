CREATE INDEX `former_ids_by_current` ON `former_ids` (`current_id`);
--> statement-breakpoint
CREATE INDEX documents_by_dataset ON documents (kind, latest, json_extract(body, '$.datasetId'));
