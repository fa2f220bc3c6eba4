CREATE TABLE "former_ids" (
	"id" text COLLATE "C" NOT NULL,
	"current_id" text COLLATE "C" NOT NULL,
	"partial" bigint NOT NULL,
	CONSTRAINT "former_ids_pkey" PRIMARY KEY("id","current_id")
);
--> statement-breakpoint
CREATE TABLE "job_spellings" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"job_id" text COLLATE "C" NOT NULL,
	"namespace" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "renames" (
	"from_id" text COLLATE "C" NOT NULL,
	"to_id" text COLLATE "C" NOT NULL,
	"at" bigint NOT NULL,
	CONSTRAINT "renames_pkey" PRIMARY KEY("from_id","to_id","at")
);
--> statement-breakpoint
ALTER TABLE "findings" ADD COLUMN "warnings" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "datasets" ADD COLUMN "vacated_at" bigint;--> statement-breakpoint
ALTER TABLE "datasets" ADD COLUMN "reused" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "datasets" ADD COLUMN "use_of" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "facets" ADD COLUMN "source" text COLLATE "C" DEFAULT '' NOT NULL;--> statement-breakpoint
CREATE INDEX "job_spellings_by_job" ON "job_spellings" USING btree ("job_id");--> statement-breakpoint
CREATE INDEX "datasets_reused" ON "datasets" USING btree ("id") WHERE reused = 1;
-- Release 0.1.0 defined functions under SQLite's names.
CREATE OR REPLACE TRIGGER log_erasure_only BEFORE UPDATE OF salt, bytes ON log FOR EACH ROW
WHEN (new.bytes <> decode(repeat('00', length(old.bytes)), 'hex') OR NOT is_erased(old.position))
EXECUTE FUNCTION refuse('the evidence log is append-only');
DROP FUNCTION IF EXISTS instr(text, text), instr(bytea, bytea), zeroblob(integer);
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
