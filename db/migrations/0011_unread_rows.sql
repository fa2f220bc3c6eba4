CREATE TABLE `unread_rows` (
	`id` text PRIMARY KEY NOT NULL,
	`source_id` text NOT NULL,
	`place` text NOT NULL,
	`cause` text NOT NULL,
	`stretch_from` integer,
	`stretch_to` integer,
	`content` blob,
	`again` integer NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `unread_rows_by_source` ON `unread_rows` (`source_id`,`at`);