CREATE TABLE `activity_outlines` (
	`id` text PRIMARY KEY NOT NULL,
	`outline` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `terms` (
	`owner_id` text NOT NULL,
	`kind` text NOT NULL,
	`key` text NOT NULL,
	`term` text NOT NULL,
	PRIMARY KEY(`owner_id`, `kind`, `key`)
);
--> statement-breakpoint
CREATE INDEX `terms_by_key` ON `terms` (`kind`,`key`,`owner_id`);--> statement-breakpoint
CREATE TABLE `unplaced_datasets` (
	`id` text PRIMARY KEY NOT NULL,
	`system` text NOT NULL,
	`namespace` text NOT NULL,
	`name` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `runs_by_time` ON `runs` (`first_seen`,`id`);
-- The projector fills the new tables at its next turn.
UPDATE dataset_summaries SET shape = '', digest = '';
INSERT INTO dirty SELECT 'everything', '', 0
WHERE EXISTS (SELECT 1 FROM dataset_summaries) OR EXISTS (SELECT 1 FROM activity_rows)
ON CONFLICT (kind, id) DO UPDATE SET position = 0;
