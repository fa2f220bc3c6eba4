CREATE TABLE `api_keys` (
	`id` text PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`hint` text NOT NULL,
	`name` text NOT NULL,
	`role` text NOT NULL,
	`namespaces` text,
	`created_at` integer NOT NULL,
	`environment` text NOT NULL,
	`hidden_namespaces` text NOT NULL,
	`revoked_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `api_keys_hash_unique` ON `api_keys` (`hash`);--> statement-breakpoint
CREATE TABLE `attempts` (
	`id` text PRIMARY KEY NOT NULL,
	`failures` integer NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `invitations` (
	`hash` text PRIMARY KEY NOT NULL,
	`user_id` text,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `users` (
	`id` text PRIMARY KEY NOT NULL,
	`email` text NOT NULL,
	`name` text NOT NULL,
	`roles` text NOT NULL,
	`password_hash` text,
	`provider` text,
	`code_step` integer,
	`session_epoch` integer NOT NULL,
	`disabled` integer NOT NULL,
	`expires_on` text,
	`hidden_namespaces` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `users_email_unique` ON `users` (`email`);--> statement-breakpoint
CREATE TABLE `connector_states` (
	`id` text PRIMARY KEY NOT NULL,
	`cursor` text,
	`progress` text,
	`last_success_at` integer,
	`error` text,
	`error_at` integer,
	`attempts` integer NOT NULL,
	`due_at` integer NOT NULL,
	`lease` text
);
--> statement-breakpoint
CREATE TABLE `relayed` (
	`connector_id` text NOT NULL,
	`position` integer NOT NULL,
	`status` text NOT NULL,
	`detail` text,
	`payload` text,
	`at` integer NOT NULL,
	PRIMARY KEY(`connector_id`, `position`)
);
--> statement-breakpoint
CREATE INDEX `relayed_by_payload` ON `relayed` (`payload`) WHERE payload is not null;--> statement-breakpoint
CREATE TABLE `checkpoints` (
	`size` integer PRIMARY KEY NOT NULL,
	`checkpoint` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `documents` (
	`kind` text NOT NULL,
	`id` text NOT NULL,
	`revision` integer NOT NULL,
	`latest` integer NOT NULL,
	`position` integer NOT NULL,
	`at` integer NOT NULL,
	`action` text NOT NULL,
	`actor_id` text NOT NULL,
	`actor_name` text NOT NULL,
	`body` text,
	PRIMARY KEY(`kind`, `id`, `revision`)
);
--> statement-breakpoint
CREATE INDEX `documents_latest` ON `documents` (`kind`,`latest`,`id`);--> statement-breakpoint
CREATE INDEX `documents_by_position` ON `documents` (`position`);--> statement-breakpoint
CREATE TABLE `erasures` (
	`position` integer PRIMARY KEY NOT NULL,
	`act_position` integer NOT NULL,
	`content` text NOT NULL,
	`outline` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `events` (
	`position` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`environment` text,
	`event_type` text,
	`event_time` integer NOT NULL,
	`job_namespace` text,
	`job_name` text,
	`run_id` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `events_id_unique` ON `events` (`id`);--> statement-breakpoint
CREATE INDEX `events_by_run` ON `events` (`run_id`);--> statement-breakpoint
CREATE TABLE `log` (
	`position` integer PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`at` integer NOT NULL,
	`source` text NOT NULL,
	`salt` blob NOT NULL,
	`leaf` blob NOT NULL,
	`bytes` blob NOT NULL
);
--> statement-breakpoint
CREATE INDEX `log_acts` ON `log` (`position`) WHERE kind = 'act';--> statement-breakpoint
CREATE TABLE `tree_nodes` (
	`start` integer NOT NULL,
	`size` integer NOT NULL,
	`hash` blob NOT NULL,
	PRIMARY KEY(`size`, `start`)
);
--> statement-breakpoint
CREATE TABLE `findings` (
	`id` text PRIMARY KEY NOT NULL,
	`rule` text NOT NULL,
	`subject` text NOT NULL,
	`job_id` text,
	`purpose` text,
	`run_key` text NOT NULL,
	`occurrences` integer NOT NULL,
	`first_seen` integer NOT NULL,
	`last_seen` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `findings_by_job` ON `findings` (`job_id`);--> statement-breakpoint
CREATE TABLE `occurrences` (
	`finding_id` text NOT NULL,
	`run_key` text NOT NULL,
	`at` integer NOT NULL,
	`purpose` text,
	PRIMARY KEY(`finding_id`, `run_key`)
);
--> statement-breakpoint
CREATE INDEX `occurrences_by_time` ON `occurrences` (`finding_id`,`at`,`run_key`);--> statement-breakpoint
CREATE TABLE `column_edges` (
	`statement_id` text NOT NULL,
	`from_id` text NOT NULL,
	`from_column` text NOT NULL,
	`to_id` text NOT NULL,
	`to_column` text,
	`transformations` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `column_edges_from` ON `column_edges` (`from_id`);--> statement-breakpoint
CREATE INDEX `column_edges_to` ON `column_edges` (`to_id`);--> statement-breakpoint
CREATE TABLE `datasets` (
	`id` text PRIMARY KEY NOT NULL,
	`root_id` text NOT NULL,
	`namespace` text NOT NULL,
	`name` text NOT NULL,
	`environment` text,
	`likeness` text NOT NULL,
	`written_at` integer,
	`overwritten_at` integer,
	`dropped_at` integer,
	`renamed_at` integer,
	`first_seen` integer NOT NULL,
	`last_seen` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `datasets_by_root` ON `datasets` (`root_id`);--> statement-breakpoint
CREATE INDEX `datasets_by_likeness` ON `datasets` (`likeness`);--> statement-breakpoint
CREATE TABLE `facets` (
	`owner_id` text NOT NULL,
	`name` text NOT NULL,
	`variant` text NOT NULL,
	`stamp` text NOT NULL,
	`first_seen` integer NOT NULL,
	`last_seen` integer NOT NULL,
	`event_id` text NOT NULL,
	`deleted` integer NOT NULL,
	`body` text,
	PRIMARY KEY(`owner_id`, `name`, `variant`)
);
--> statement-breakpoint
CREATE TABLE `footprint_ends` (
	`footprint_id` text NOT NULL,
	`bundle` integer NOT NULL,
	`side` text NOT NULL,
	`dataset_id` text NOT NULL,
	PRIMARY KEY(`footprint_id`, `bundle`, `side`, `dataset_id`)
);
--> statement-breakpoint
CREATE INDEX `footprint_ends_by_dataset` ON `footprint_ends` (`dataset_id`,`side`);--> statement-breakpoint
CREATE TABLE `footprint_statements` (
	`statement_id` text NOT NULL,
	`footprint_id` text NOT NULL,
	PRIMARY KEY(`statement_id`, `footprint_id`)
);
--> statement-breakpoint
CREATE TABLE `footprints` (
	`id` text PRIMARY KEY NOT NULL,
	`job_id` text,
	`environment` text,
	`is_static` integer NOT NULL,
	`declaration` text,
	`purpose` text,
	`legal_basis` text,
	`edges` integer NOT NULL,
	`runs` integer NOT NULL,
	`failed_runs` integer NOT NULL,
	`completed_runs` integer NOT NULL,
	`first_seen` integer NOT NULL,
	`last_seen` integer NOT NULL,
	`event_id` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `footprints_by_job` ON `footprints` (`job_id`);--> statement-breakpoint
CREATE TABLE `job_links` (
	`job_id` text NOT NULL,
	`other_id` text NOT NULL,
	`kind` text NOT NULL,
	PRIMARY KEY(`job_id`, `other_id`, `kind`)
);
--> statement-breakpoint
CREATE TABLE `jobs` (
	`id` text PRIMARY KEY NOT NULL,
	`environment` text,
	`namespace` text NOT NULL,
	`name` text NOT NULL,
	`first_seen` integer NOT NULL,
	`last_seen` integer NOT NULL,
	`facts` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `namespaces` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`namespace` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`id` text PRIMARY KEY NOT NULL,
	`run_id` text,
	`job_id` text,
	`footprint_id` text NOT NULL,
	`state` text NOT NULL,
	`first_seen` integer NOT NULL,
	`last_seen` integer NOT NULL,
	`event_id` text NOT NULL,
	`commit_check_id` text,
	`facts` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `runs_by_commit` ON `runs` (`commit_check_id`) WHERE commit_check_id is not null;--> statement-breakpoint
CREATE INDEX `runs_unfinished` ON `runs` (`last_seen`) WHERE state = 'RUNNING';--> statement-breakpoint
CREATE INDEX `runs_by_run_id` ON `runs` (`run_id`);--> statement-breakpoint
CREATE INDEX `runs_by_job` ON `runs` (`job_id`,`first_seen`,`id`);--> statement-breakpoint
CREATE INDEX `runs_by_footprint` ON `runs` (`footprint_id`,`first_seen`,`id`);--> statement-breakpoint
CREATE TABLE `spellings` (
	`id` text PRIMARY KEY NOT NULL,
	`dataset_id` text NOT NULL,
	`namespace` text NOT NULL,
	`name` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `spellings_by_dataset` ON `spellings` (`dataset_id`);--> statement-breakpoint
CREATE TABLE `statements` (
	`id` text PRIMARY KEY NOT NULL,
	`targets` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `symlinks` (
	`dataset_id` text NOT NULL,
	`alias_id` text NOT NULL,
	PRIMARY KEY(`dataset_id`, `alias_id`)
);
--> statement-breakpoint
CREATE TABLE `export_files` (
	`id` text PRIMARY KEY NOT NULL,
	`bytes` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `exports` (
	`id` text PRIMARY KEY NOT NULL,
	`request` text NOT NULL,
	`subject` text,
	`status` text NOT NULL,
	`progress` integer NOT NULL,
	`attempts` integer NOT NULL,
	`leased_until` integer NOT NULL,
	`actor_id` text NOT NULL,
	`actor_name` text NOT NULL,
	`created_at` integer NOT NULL,
	`error` text,
	`sha256` text,
	`size` integer,
	`log_size` integer
);
--> statement-breakpoint
CREATE TABLE `installation` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `source_notes` (
	`source_id` text NOT NULL,
	`kind` text NOT NULL,
	`id` text NOT NULL,
	`message` text NOT NULL,
	`count` integer NOT NULL,
	`last_seen` integer NOT NULL,
	`event_id` text,
	PRIMARY KEY(`source_id`, `kind`, `id`)
);
--> statement-breakpoint
CREATE TABLE `sources` (
	`id` text PRIMARY KEY NOT NULL,
	`stored` integer NOT NULL,
	`duplicates` integer NOT NULL,
	`warned` integer NOT NULL,
	`refused` integer NOT NULL,
	`last_seen` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `placements` (
	`job_id` text PRIMARY KEY NOT NULL,
	`activity_id` text,
	`via` text,
	`via_id` text
);
--> statement-breakpoint
CREATE INDEX `placements_by_activity` ON `placements` (`activity_id`);--> statement-breakpoint
CREATE TABLE `listed_activities` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`status` text NOT NULL,
	`version` integer NOT NULL,
	`role` text NOT NULL,
	`owner` text,
	`purposes` text NOT NULL,
	`missing` text NOT NULL,
	`jobs` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `listed_findings` (
	`id` text PRIMARY KEY NOT NULL,
	`rule` text NOT NULL,
	`kind` text NOT NULL,
	`severity` text NOT NULL,
	`status` text NOT NULL,
	`headline` text NOT NULL,
	`activity_id` text,
	`occurrences` integer NOT NULL,
	`first_seen` text NOT NULL,
	`last_seen` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `announcements` (
	`channel_id` text NOT NULL,
	`finding_id` text NOT NULL,
	`episode` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`channel_id`, `finding_id`)
);
--> statement-breakpoint
CREATE TABLE `commit_checks` (
	`id` text PRIMARY KEY NOT NULL,
	`commit` text NOT NULL,
	`namespace` text NOT NULL,
	`repository` text,
	`path` text,
	`outcomes` text NOT NULL,
	`unavailable` text,
	`attempts` integer NOT NULL,
	`due_at` integer
);
--> statement-breakpoint
CREATE INDEX `commit_checks_due` ON `commit_checks` (`due_at`);--> statement-breakpoint
CREATE TABLE `conditions` (
	`id` text PRIMARY KEY NOT NULL,
	`rule` text NOT NULL,
	`subject` text NOT NULL,
	`account` text NOT NULL,
	`activity_id` text,
	`run_key` text,
	`occurrences` integer NOT NULL,
	`first_seen` integer NOT NULL,
	`last_seen` integer NOT NULL,
	`closed_at` integer
);
--> statement-breakpoint
CREATE TABLE `deliveries` (
	`id` text PRIMARY KEY NOT NULL,
	`channel_id` text NOT NULL,
	`notice` text NOT NULL,
	`status` text NOT NULL,
	`attempts` integer NOT NULL,
	`error` text,
	`created_at` integer NOT NULL,
	`due_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `deliveries_due` ON `deliveries` (`status`,`due_at`);