CREATE TABLE `history` (
	`position` integer PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`id` text NOT NULL,
	`valid_from` integer NOT NULL,
	`valid_to` integer,
	`gist` text NOT NULL,
	`digest` text NOT NULL,
	`body` text,
	`erased_by` integer
);
--> statement-breakpoint
CREATE INDEX `history_current` ON `history` (`kind`,`id`) WHERE valid_to is null;--> statement-breakpoint
CREATE INDEX `history_by_end` ON `history` (`kind`,`valid_to`);--> statement-breakpoint
CREATE TABLE `activity_datasets` (
	`activity_id` text NOT NULL,
	`dataset_id` text NOT NULL,
	`side` text NOT NULL,
	PRIMARY KEY(`activity_id`, `dataset_id`, `side`)
);
--> statement-breakpoint
CREATE INDEX `activity_datasets_by_dataset` ON `activity_datasets` (`dataset_id`,`side`);--> statement-breakpoint
CREATE TABLE `activity_details` (
	`id` text PRIMARY KEY NOT NULL,
	`text_en` text NOT NULL,
	`text_de` text NOT NULL,
	`activity` text NOT NULL,
	`evidence` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `activity_rows` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`sort_key` text NOT NULL,
	`status` text NOT NULL,
	`version` integer NOT NULL,
	`approved` integer NOT NULL,
	`role` text NOT NULL,
	`entity_id` text NOT NULL,
	`owner_id` text,
	`owner` text,
	`purposes` text NOT NULL,
	`bases` text NOT NULL,
	`needs` text NOT NULL,
	`missing` text NOT NULL,
	`open` integer NOT NULL,
	`jobs` integer NOT NULL,
	`entries` integer NOT NULL,
	`evidenced` integer NOT NULL,
	`sensitive` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `activity_rows_in_order` ON `activity_rows` (`sort_key`,`id`);--> statement-breakpoint
CREATE TABLE `dataset_summaries` (
	`id` text PRIMARY KEY NOT NULL,
	`shape` text NOT NULL,
	`digest` text NOT NULL,
	`summary` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `dirty` (
	`kind` text NOT NULL,
	`id` text NOT NULL,
	`position` integer NOT NULL,
	PRIMARY KEY(`kind`, `id`)
);
--> statement-breakpoint
CREATE TABLE `finding_causes` (
	`finding_id` text NOT NULL,
	`cause` text NOT NULL,
	PRIMARY KEY(`finding_id`, `cause`)
);
--> statement-breakpoint
CREATE INDEX `finding_causes_by_cause` ON `finding_causes` (`cause`);--> statement-breakpoint
CREATE TABLE `finding_states` (
	`id` text PRIMARY KEY NOT NULL,
	`rule` text NOT NULL,
	`subject` text NOT NULL,
	`details` text NOT NULL,
	`activity_id` text,
	`purpose` text,
	`run_key` text,
	`occurrences` integer NOT NULL,
	`first_seen` integer NOT NULL,
	`last_seen` integer NOT NULL,
	`closed_at` integer,
	`owner_id` text DEFAULT '' NOT NULL,
	`kind` text DEFAULT '' NOT NULL,
	`severity` text DEFAULT '' NOT NULL,
	`status` text DEFAULT '' NOT NULL,
	`recovered` integer DEFAULT false NOT NULL,
	`decision` text,
	`assignee_id` text,
	`due_on` text,
	`causes` text DEFAULT '[]' NOT NULL,
	`incident_id` text DEFAULT '' NOT NULL,
	`sort_key` text DEFAULT '' NOT NULL,
	`headline` text DEFAULT '' NOT NULL,
	`text_en` text DEFAULT '' NOT NULL,
	`text_de` text DEFAULT '' NOT NULL,
	`job_namespace` text DEFAULT '' NOT NULL,
	`dataset_namespace` text DEFAULT '' NOT NULL
);
--> statement-breakpoint
CREATE INDEX `finding_states_in_order` ON `finding_states` (`sort_key`,`status`);--> statement-breakpoint
CREATE INDEX `finding_states_by_owner` ON `finding_states` (`owner_id`);--> statement-breakpoint
CREATE INDEX `finding_states_by_activity` ON `finding_states` (`activity_id`);--> statement-breakpoint
CREATE INDEX `finding_states_by_incident` ON `finding_states` (`incident_id`,`sort_key`);--> statement-breakpoint
CREATE INDEX `finding_states_to_count` ON `finding_states` (`status`,`kind`,`severity`,`rule`,`incident_id`);--> statement-breakpoint
CREATE INDEX `finding_states_assigned` ON `finding_states` (`assignee_id`) WHERE assignee_id is not null;--> statement-breakpoint
CREATE TABLE `inbox_groups` (
	`grouping` text NOT NULL,
	`place` integer NOT NULL,
	`jobs` integer NOT NULL,
	`text` text NOT NULL,
	`body` text NOT NULL,
	PRIMARY KEY(`grouping`, `place`)
);
--> statement-breakpoint
CREATE TABLE `job_summaries` (
	`id` text PRIMARY KEY NOT NULL,
	`summary` text NOT NULL,
	`inbox` text NOT NULL,
	`footprint_ids` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `suggestions` (
	`id` text PRIMARY KEY NOT NULL,
	`dataset_id` text NOT NULL,
	`namespace` text NOT NULL,
	`name` text NOT NULL,
	`category` text NOT NULL,
	`columns` text NOT NULL,
	`tagged` integer NOT NULL,
	`upstream` text
);
--> statement-breakpoint
CREATE INDEX `suggestions_by_dataset` ON `suggestions` (`dataset_id`);--> statement-breakpoint
CREATE TABLE `timers` (
	`kind` text NOT NULL,
	`id` text NOT NULL,
	`due_at` integer NOT NULL,
	PRIMARY KEY(`kind`, `id`)
);
--> statement-breakpoint
CREATE INDEX `timers_due` ON `timers` (`due_at`);--> statement-breakpoint
CREATE TABLE `unknown_tags` (
	`owner_id` text NOT NULL,
	`tag_id` text NOT NULL,
	`key` text NOT NULL,
	`value` text NOT NULL,
	`topic` text,
	`namespace` text NOT NULL,
	`name` text NOT NULL,
	`jobs` integer NOT NULL,
	`columns` integer NOT NULL,
	PRIMARY KEY(`owner_id`, `tag_id`)
);
--> statement-breakpoint
CREATE INDEX `unknown_tags_by_tag` ON `unknown_tags` (`tag_id`);--> statement-breakpoint
DROP INDEX `runs_unfinished`;--> statement-breakpoint
CREATE INDEX `runs_unfinished` ON `runs` (`job_id`,`last_seen`) WHERE state = 'RUNNING';--> statement-breakpoint
ALTER TABLE `footprints` ADD `purpose_id` text;--> statement-breakpoint
CREATE INDEX `footprints_by_purpose` ON `footprints` (`purpose_id`);