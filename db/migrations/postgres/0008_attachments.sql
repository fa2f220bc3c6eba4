CREATE TABLE "attachment_files" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"bytes" "bytea" NOT NULL
);
--> statement-breakpoint
-- Stored activities lack the new fields, and the new rules have not seen them.
INSERT INTO dirty SELECT 'everything', '', 0 FROM log WHERE true LIMIT 1 ON CONFLICT DO NOTHING;
