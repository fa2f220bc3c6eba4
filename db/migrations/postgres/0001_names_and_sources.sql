CREATE TABLE "former_ids" (
  "id" text COLLATE "C" NOT NULL,
  "current_id" text COLLATE "C" NOT NULL,
  "partial" bigint NOT NULL,
  PRIMARY KEY("id", "current_id")
);
CREATE TABLE "job_spellings" (
  "id" text COLLATE "C" PRIMARY KEY NOT NULL,
  "job_id" text COLLATE "C" NOT NULL,
  "namespace" text COLLATE "C" NOT NULL,
  "name" text COLLATE "C" NOT NULL
);
CREATE INDEX "job_spellings_by_job" ON "job_spellings" ("job_id");
CREATE TABLE "renames" (
  "from_id" text COLLATE "C" NOT NULL,
  "to_id" text COLLATE "C" NOT NULL,
  "at" bigint NOT NULL,
  PRIMARY KEY("from_id", "to_id", "at")
);
ALTER TABLE "findings" ADD "warnings" bigint DEFAULT 0 NOT NULL;
ALTER TABLE "datasets" ADD "vacated_at" bigint, ADD "reused" bigint DEFAULT 0 NOT NULL, ADD "use_of" text COLLATE "C";
CREATE INDEX "datasets_reused" ON "datasets" ("id") WHERE reused = 1;
ALTER TABLE "facets" ADD "source" text COLLATE "C" DEFAULT '' NOT NULL;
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
