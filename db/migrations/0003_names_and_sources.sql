CREATE TABLE `former_ids` (
	`id` text NOT NULL,
	`current_id` text NOT NULL,
	`partial` integer NOT NULL,
	PRIMARY KEY(`id`, `current_id`)
);
--> statement-breakpoint
CREATE TABLE `job_spellings` (
	`id` text PRIMARY KEY NOT NULL,
	`job_id` text NOT NULL,
	`namespace` text NOT NULL,
	`name` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `job_spellings_by_job` ON `job_spellings` (`job_id`);--> statement-breakpoint
CREATE TABLE `renames` (
	`from_id` text NOT NULL,
	`to_id` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`from_id`, `to_id`, `at`)
);
--> statement-breakpoint
ALTER TABLE `findings` ADD `warnings` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `datasets` ADD `vacated_at` integer;--> statement-breakpoint
ALTER TABLE `datasets` ADD `reused` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `datasets` ADD `use_of` text;--> statement-breakpoint
CREATE INDEX `datasets_reused` ON `datasets` (`id`) WHERE reused = 1;--> statement-breakpoint
ALTER TABLE `facets` ADD `source` text DEFAULT '' NOT NULL;--> statement-breakpoint
-- Names fold by new rules, so the projections are made again from the log before anybody reads them.
DELETE FROM column_edges;
DELETE FROM datasets;
DELETE FROM facets;
DELETE FROM footprint_ends;
DELETE FROM footprint_statements;
DELETE FROM footprints;
DELETE FROM job_links;
DELETE FROM jobs;
DELETE FROM namespaces;
DELETE FROM runs;
DELETE FROM spellings;
DELETE FROM statements;
DELETE FROM symlinks;
DELETE FROM findings;
DELETE FROM occurrences;
DELETE FROM placements;
DELETE FROM listed_activities;
DELETE FROM listed_findings;
DELETE FROM installation WHERE name IN ('rebuild', 'views');
INSERT INTO installation SELECT 'rebuild', '{"done":-1,"last":' || position || ',"touchedAt":0,"upgrade":true}' FROM events ORDER BY position DESC LIMIT 1;
