DROP INDEX `history_current`;--> statement-breakpoint
DROP INDEX `history_by_end`;--> statement-breakpoint
CREATE INDEX `history_by_end` ON `history` (`kind`,`valid_to`,`id`);