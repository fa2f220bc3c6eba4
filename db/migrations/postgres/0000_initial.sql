CREATE TABLE "api_keys" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"hash" text COLLATE "C" NOT NULL,
	"hint" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"role" text COLLATE "C" NOT NULL,
	"namespaces" text COLLATE "C",
	"created_at" bigint NOT NULL,
	"environment" text COLLATE "C" NOT NULL,
	"hidden_namespaces" text COLLATE "C" NOT NULL,
	"revoked_at" bigint
);
--> statement-breakpoint
CREATE TABLE "attempts" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"failures" bigint NOT NULL,
	"at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "invitations" (
	"hash" text COLLATE "C" PRIMARY KEY NOT NULL,
	"user_id" text COLLATE "C",
	"expires_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"user_id" text COLLATE "C" NOT NULL,
	"browser" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"used_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "users" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"email" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"roles" text COLLATE "C" NOT NULL,
	"password_hash" text COLLATE "C",
	"provider" text COLLATE "C",
	"code_step" bigint,
	"disabled" bigint NOT NULL,
	"expires_on" text COLLATE "C",
	"hidden_namespaces" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "connector_states" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cursor" text COLLATE "C",
	"progress" text COLLATE "C",
	"last_success_at" bigint,
	"error" text COLLATE "C",
	"error_at" bigint,
	"attempts" bigint NOT NULL,
	"due_at" bigint NOT NULL,
	"lease" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "relayed" (
	"connector_id" text COLLATE "C" NOT NULL,
	"position" bigint NOT NULL,
	"status" text COLLATE "C" NOT NULL,
	"detail" text COLLATE "C",
	"payload" text COLLATE "C",
	"at" bigint NOT NULL,
	CONSTRAINT "relayed_pkey" PRIMARY KEY("connector_id","position")
);
--> statement-breakpoint
CREATE TABLE "checkpoints" (
	"size" bigint PRIMARY KEY NOT NULL,
	"checkpoint" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "documents" (
	"kind" text COLLATE "C" NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"revision" bigint NOT NULL,
	"latest" bigint NOT NULL,
	"position" bigint NOT NULL,
	"at" bigint NOT NULL,
	"action" text COLLATE "C" NOT NULL,
	"actor_id" text COLLATE "C" NOT NULL,
	"actor_name" text COLLATE "C" NOT NULL,
	"body" text COLLATE "C",
	CONSTRAINT "documents_pkey" PRIMARY KEY("kind","id","revision")
);
--> statement-breakpoint
CREATE TABLE "erasures" (
	"position" bigint PRIMARY KEY NOT NULL,
	"act_position" bigint NOT NULL,
	"content" text COLLATE "C" NOT NULL,
	"outline" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "events" (
	"position" bigint PRIMARY KEY NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"environment" text COLLATE "C",
	"event_type" text COLLATE "C",
	"event_time" bigint NOT NULL,
	"job_namespace" text COLLATE "C",
	"job_name" text COLLATE "C",
	"run_id" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "log" (
	"position" bigint PRIMARY KEY NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"at" bigint NOT NULL,
	"source" text COLLATE "C" NOT NULL,
	"salt" "bytea" NOT NULL,
	"leaf" "bytea" NOT NULL,
	"bytes" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tree_nodes" (
	"start" bigint NOT NULL,
	"size" bigint NOT NULL,
	"hash" "bytea" NOT NULL,
	CONSTRAINT "tree_nodes_pkey" PRIMARY KEY("size","start")
);
--> statement-breakpoint
CREATE TABLE "findings" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"rule" text COLLATE "C" NOT NULL,
	"subject" text COLLATE "C" NOT NULL,
	"job_id" text COLLATE "C",
	"purpose" text COLLATE "C",
	"run_key" text COLLATE "C" NOT NULL,
	"occurrences" bigint NOT NULL,
	"first_seen" bigint NOT NULL,
	"last_seen" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "occurrences" (
	"finding_id" text COLLATE "C" NOT NULL,
	"run_key" text COLLATE "C" NOT NULL,
	"at" bigint NOT NULL,
	"purpose" text COLLATE "C",
	CONSTRAINT "occurrences_pkey" PRIMARY KEY("finding_id","run_key")
);
--> statement-breakpoint
CREATE TABLE "column_edges" (
	"statement_id" text COLLATE "C" NOT NULL,
	"from_id" text COLLATE "C" NOT NULL,
	"from_column" text COLLATE "C" NOT NULL,
	"to_id" text COLLATE "C" NOT NULL,
	"to_column" text COLLATE "C",
	"transformations" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "datasets" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"root_id" text COLLATE "C" NOT NULL,
	"namespace" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"environment" text COLLATE "C",
	"likeness" text COLLATE "C" NOT NULL,
	"written_at" bigint,
	"overwritten_at" bigint,
	"dropped_at" bigint,
	"renamed_at" bigint,
	"first_seen" bigint NOT NULL,
	"last_seen" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "facets" (
	"owner_id" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"variant" text COLLATE "C" NOT NULL,
	"stamp" text COLLATE "C" NOT NULL,
	"first_seen" bigint NOT NULL,
	"last_seen" bigint NOT NULL,
	"event_id" text COLLATE "C" NOT NULL,
	"deleted" bigint NOT NULL,
	"body" text COLLATE "C",
	CONSTRAINT "facets_pkey" PRIMARY KEY("owner_id","name","variant")
);
--> statement-breakpoint
CREATE TABLE "footprint_ends" (
	"footprint_id" text COLLATE "C" NOT NULL,
	"bundle" bigint NOT NULL,
	"side" text COLLATE "C" NOT NULL,
	"dataset_id" text COLLATE "C" NOT NULL,
	CONSTRAINT "footprint_ends_pkey" PRIMARY KEY("footprint_id","bundle","side","dataset_id")
);
--> statement-breakpoint
CREATE TABLE "footprint_statements" (
	"statement_id" text COLLATE "C" NOT NULL,
	"footprint_id" text COLLATE "C" NOT NULL,
	CONSTRAINT "footprint_statements_pkey" PRIMARY KEY("statement_id","footprint_id")
);
--> statement-breakpoint
CREATE TABLE "footprints" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"job_id" text COLLATE "C",
	"environment" text COLLATE "C",
	"is_static" bigint NOT NULL,
	"declaration" text COLLATE "C",
	"purpose" text COLLATE "C",
	"legal_basis" text COLLATE "C",
	"edges" bigint NOT NULL,
	"runs" bigint NOT NULL,
	"failed_runs" bigint NOT NULL,
	"completed_runs" bigint NOT NULL,
	"first_seen" bigint NOT NULL,
	"last_seen" bigint NOT NULL,
	"event_id" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "job_links" (
	"job_id" text COLLATE "C" NOT NULL,
	"other_id" text COLLATE "C" NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	CONSTRAINT "job_links_pkey" PRIMARY KEY("job_id","other_id","kind")
);
--> statement-breakpoint
CREATE TABLE "jobs" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"environment" text COLLATE "C",
	"namespace" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"first_seen" bigint NOT NULL,
	"last_seen" bigint NOT NULL,
	"facts" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "namespaces" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"namespace" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "runs" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"run_id" text COLLATE "C",
	"job_id" text COLLATE "C",
	"footprint_id" text COLLATE "C" NOT NULL,
	"state" text COLLATE "C" NOT NULL,
	"first_seen" bigint NOT NULL,
	"last_seen" bigint NOT NULL,
	"event_id" text COLLATE "C" NOT NULL,
	"commit_check_id" text COLLATE "C",
	"facts" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "spellings" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"dataset_id" text COLLATE "C" NOT NULL,
	"namespace" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "statements" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"targets" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "symlinks" (
	"dataset_id" text COLLATE "C" NOT NULL,
	"alias_id" text COLLATE "C" NOT NULL,
	CONSTRAINT "symlinks_pkey" PRIMARY KEY("dataset_id","alias_id")
);
--> statement-breakpoint
CREATE TABLE "export_files" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"bytes" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "exports" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"request" text COLLATE "C" NOT NULL,
	"subject" text COLLATE "C",
	"status" text COLLATE "C" NOT NULL,
	"progress" bigint NOT NULL,
	"attempts" bigint NOT NULL,
	"leased_until" bigint NOT NULL,
	"actor_id" text COLLATE "C" NOT NULL,
	"actor_name" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"error" text COLLATE "C",
	"sha256" text COLLATE "C",
	"size" bigint,
	"log_size" bigint
);
--> statement-breakpoint
CREATE TABLE "installation" (
	"name" text COLLATE "C" PRIMARY KEY NOT NULL,
	"value" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "source_notes" (
	"source_id" text COLLATE "C" NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"message" text COLLATE "C" NOT NULL,
	"count" bigint NOT NULL,
	"last_seen" bigint NOT NULL,
	"event_id" text COLLATE "C",
	CONSTRAINT "source_notes_pkey" PRIMARY KEY("source_id","kind","id")
);
--> statement-breakpoint
CREATE TABLE "sources" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"stored" bigint NOT NULL,
	"duplicates" bigint NOT NULL,
	"warned" bigint NOT NULL,
	"refused" bigint NOT NULL,
	"last_seen" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "placements" (
	"job_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"activity_id" text COLLATE "C",
	"via" text COLLATE "C",
	"via_id" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "listed_activities" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"status" text COLLATE "C" NOT NULL,
	"version" bigint NOT NULL,
	"role" text COLLATE "C" NOT NULL,
	"owner" text COLLATE "C",
	"purposes" text COLLATE "C" NOT NULL,
	"missing" text COLLATE "C" NOT NULL,
	"jobs" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "listed_findings" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"rule" text COLLATE "C" NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"severity" text COLLATE "C" NOT NULL,
	"status" text COLLATE "C" NOT NULL,
	"headline" text COLLATE "C" NOT NULL,
	"activity_id" text COLLATE "C",
	"occurrences" bigint NOT NULL,
	"first_seen" text COLLATE "C" NOT NULL,
	"last_seen" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "announcements" (
	"channel_id" text COLLATE "C" NOT NULL,
	"finding_id" text COLLATE "C" NOT NULL,
	"episode" text COLLATE "C" NOT NULL,
	"at" bigint NOT NULL,
	CONSTRAINT "announcements_pkey" PRIMARY KEY("channel_id","finding_id")
);
--> statement-breakpoint
CREATE TABLE "commit_checks" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"commit" text COLLATE "C" NOT NULL,
	"namespace" text COLLATE "C" NOT NULL,
	"repository" text COLLATE "C",
	"path" text COLLATE "C",
	"outcomes" text COLLATE "C" NOT NULL,
	"unavailable" text COLLATE "C",
	"attempts" bigint NOT NULL,
	"due_at" bigint
);
--> statement-breakpoint
CREATE TABLE "conditions" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"rule" text COLLATE "C" NOT NULL,
	"subject" text COLLATE "C" NOT NULL,
	"account" text COLLATE "C" NOT NULL,
	"activity_id" text COLLATE "C",
	"run_key" text COLLATE "C",
	"occurrences" bigint NOT NULL,
	"first_seen" bigint NOT NULL,
	"last_seen" bigint NOT NULL,
	"closed_at" bigint
);
--> statement-breakpoint
CREATE TABLE "deliveries" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"channel_id" text COLLATE "C" NOT NULL,
	"notice" text COLLATE "C" NOT NULL,
	"status" text COLLATE "C" NOT NULL,
	"attempts" bigint NOT NULL,
	"error" text COLLATE "C",
	"created_at" bigint NOT NULL,
	"due_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX "api_keys_hash_unique" ON "api_keys" USING btree ("hash");--> statement-breakpoint
CREATE UNIQUE INDEX "users_email_unique" ON "users" USING btree ("email");--> statement-breakpoint
CREATE INDEX "relayed_by_payload" ON "relayed" USING btree ("payload") WHERE payload is not null;--> statement-breakpoint
CREATE INDEX "documents_latest" ON "documents" USING btree ("kind","latest","id");--> statement-breakpoint
CREATE INDEX "documents_by_position" ON "documents" USING btree ("position");--> statement-breakpoint
CREATE UNIQUE INDEX "events_id_unique" ON "events" USING btree ("id");--> statement-breakpoint
CREATE INDEX "events_by_run" ON "events" USING hash ("run_id");--> statement-breakpoint
CREATE INDEX "log_acts" ON "log" USING btree ("position") WHERE kind = 'act';--> statement-breakpoint
CREATE INDEX "findings_by_job" ON "findings" USING btree ("job_id");--> statement-breakpoint
CREATE INDEX "occurrences_by_time" ON "occurrences" USING btree ("finding_id","at","run_key");--> statement-breakpoint
CREATE INDEX "column_edges_from" ON "column_edges" USING btree ("from_id");--> statement-breakpoint
CREATE INDEX "column_edges_to" ON "column_edges" USING btree ("to_id");--> statement-breakpoint
CREATE INDEX "datasets_by_root" ON "datasets" USING btree ("root_id");--> statement-breakpoint
CREATE INDEX "datasets_by_likeness" ON "datasets" USING btree ("likeness");--> statement-breakpoint
CREATE INDEX "footprint_ends_by_dataset" ON "footprint_ends" USING btree ("dataset_id","side");--> statement-breakpoint
CREATE INDEX "footprints_by_job" ON "footprints" USING btree ("job_id");--> statement-breakpoint
CREATE INDEX "runs_by_commit" ON "runs" USING btree ("commit_check_id") WHERE commit_check_id is not null;--> statement-breakpoint
CREATE INDEX "runs_unfinished" ON "runs" USING btree ("last_seen") WHERE state = 'RUNNING';--> statement-breakpoint
CREATE INDEX "runs_by_run_id" ON "runs" USING hash ("run_id");--> statement-breakpoint
CREATE INDEX "runs_by_job" ON "runs" USING btree ("job_id","first_seen","id");--> statement-breakpoint
CREATE INDEX "runs_by_footprint" ON "runs" USING btree ("footprint_id","first_seen","id");--> statement-breakpoint
CREATE INDEX "spellings_by_dataset" ON "spellings" USING btree ("dataset_id");--> statement-breakpoint
CREATE INDEX "placements_by_activity" ON "placements" USING btree ("activity_id");--> statement-breakpoint
CREATE INDEX "commit_checks_due" ON "commit_checks" USING btree ("due_at");--> statement-breakpoint
CREATE INDEX "deliveries_due" ON "deliveries" USING btree ("status","due_at");

-- Triggers and views, which drizzle-kit does not write.
CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE EXCEPTION '%', TG_ARGV[0]; END $$;
CREATE FUNCTION is_erased(bigint) RETURNS boolean LANGUAGE sql STABLE
RETURN EXISTS (SELECT 1 FROM erasures WHERE position = $1);

CREATE TRIGGER log_no_update BEFORE UPDATE OF position, kind, at, source, leaf OR DELETE OR TRUNCATE ON log
EXECUTE FUNCTION refuse('the evidence log is append-only');
CREATE TRIGGER log_erasure_only BEFORE UPDATE OF salt, bytes ON log FOR EACH ROW
WHEN (new.bytes <> decode(repeat('00', length(old.bytes)), 'hex') OR NOT is_erased(old.position))
EXECUTE FUNCTION refuse('the evidence log is append-only');
CREATE TRIGGER documents_no_update
BEFORE UPDATE OF kind, id, revision, position, at, action, actor_id, actor_name, body OR DELETE OR TRUNCATE ON documents
EXECUTE FUNCTION refuse('a revision never changes');
CREATE TRIGGER export_files_no_update BEFORE UPDATE OR DELETE OR TRUNCATE ON export_files
EXECUTE FUNCTION refuse('an export never changes');

CREATE FUNCTION iso_time(bigint) RETURNS text LANGUAGE sql STABLE
RETURN to_char(timestamp 'epoch' + $1 * interval '1 millisecond', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"');

CREATE VIEW nachweis_runs AS
SELECT coalesce(j.environment, 'production') AS environment, j.namespace AS job_namespace, j.name AS job_name, r.run_id, r.state,
  iso_time(r.first_seen) AS first_event_at,
  iso_time(r.last_seen) AS last_event_at,
  f.purpose, f.legal_basis, c."commit" AS commit_hash, p.activity_id AS job_activity_id
FROM runs r JOIN jobs j ON j.id = r.job_id JOIN footprints f ON f.id = r.footprint_id
LEFT JOIN commit_checks c ON c.id = r.commit_check_id LEFT JOIN placements p ON p.job_id = j.id
WHERE r.run_id IS NOT NULL;
CREATE VIEW nachweis_edges AS
SELECT coalesce(f.environment, 'production') AS environment, s.namespace AS from_namespace, s.name AS from_name,
  t.namespace AS to_namespace, t.name AS to_name, j.namespace AS job_namespace, j.name AS job_name,
  sum(CASE WHEN f.is_static = 1 THEN 0 ELSE f.runs END) AS runs, sum(f.failed_runs) AS failed_runs,
  iso_time(min(f.first_seen)) AS first_seen,
  iso_time(max(f.last_seen)) AS last_seen
FROM (
  SELECT DISTINCT i.footprint_id, a.root_id AS from_id, b.root_id AS to_id FROM footprint_ends i
  JOIN footprint_ends o ON o.footprint_id = i.footprint_id AND o.bundle = i.bundle AND o.side = 'output'
  JOIN datasets a ON a.id = i.dataset_id JOIN datasets b ON b.id = o.dataset_id
  WHERE i.side = 'input' AND i.bundle > 0
) e
JOIN footprints f ON f.id = e.footprint_id AND f.runs > 0
JOIN datasets s ON s.id = e.from_id JOIN datasets t ON t.id = e.to_id LEFT JOIN jobs j ON j.id = f.job_id
GROUP BY 1, 2, 3, 4, 5, 6, 7;
CREATE VIEW nachweis_column_edges AS
SELECT DISTINCT coalesce(f.environment, 'production') AS environment, s.namespace AS from_namespace, s.name AS from_name, e.from_column,
  t.namespace AS to_namespace, t.name AS to_name, e.to_column, j.namespace AS job_namespace, j.name AS job_name, e.transformations
FROM column_edges e JOIN footprint_statements u ON u.statement_id = e.statement_id
JOIN footprints f ON f.id = u.footprint_id AND f.runs > 0
JOIN datasets a ON a.id = e.from_id JOIN datasets s ON s.id = a.root_id
JOIN datasets b ON b.id = e.to_id JOIN datasets t ON t.id = b.root_id LEFT JOIN jobs j ON j.id = f.job_id;
CREATE VIEW nachweis_activities AS
SELECT id, name, status, version, role, owner, purposes, missing, jobs FROM listed_activities;
CREATE VIEW nachweis_findings AS
SELECT id, rule, kind, severity, status, headline, activity_id, occurrences, first_seen, last_seen FROM listed_findings;
