CREATE TABLE "history" (
	"position" bigint PRIMARY KEY NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"valid_from" bigint NOT NULL,
	"valid_to" bigint,
	"gist" text COLLATE "C" NOT NULL,
	"digest" text COLLATE "C" NOT NULL,
	"body" text COLLATE "C",
	"erased_by" bigint
);
--> statement-breakpoint
CREATE TABLE "activity_datasets" (
	"activity_id" text COLLATE "C" NOT NULL,
	"dataset_id" text COLLATE "C" NOT NULL,
	"side" text COLLATE "C" NOT NULL,
	CONSTRAINT "activity_datasets_pkey" PRIMARY KEY("activity_id","dataset_id","side")
);
--> statement-breakpoint
CREATE TABLE "activity_details" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"text_en" text COLLATE "C" NOT NULL,
	"text_de" text COLLATE "C" NOT NULL,
	"activity" text COLLATE "C" NOT NULL,
	"evidence" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "activity_rows" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"sort_key" text COLLATE "C" NOT NULL,
	"status" text COLLATE "C" NOT NULL,
	"version" bigint NOT NULL,
	"approved" bigint NOT NULL,
	"role" text COLLATE "C" NOT NULL,
	"entity_id" text COLLATE "C" NOT NULL,
	"owner_id" text COLLATE "C",
	"owner" text COLLATE "C",
	"purposes" text COLLATE "C" NOT NULL,
	"bases" text COLLATE "C" NOT NULL,
	"needs" text COLLATE "C" NOT NULL,
	"missing" text COLLATE "C" NOT NULL,
	"open" bigint NOT NULL,
	"jobs" bigint NOT NULL,
	"entries" bigint NOT NULL,
	"evidenced" bigint NOT NULL,
	"sensitive" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "dataset_summaries" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"shape" text COLLATE "C" NOT NULL,
	"digest" text COLLATE "C" NOT NULL,
	"summary" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "dirty" (
	"kind" text COLLATE "C" NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"position" bigint NOT NULL,
	CONSTRAINT "dirty_pkey" PRIMARY KEY("kind","id")
);
--> statement-breakpoint
CREATE TABLE "finding_causes" (
	"finding_id" text COLLATE "C" NOT NULL,
	"cause" text COLLATE "C" NOT NULL,
	CONSTRAINT "finding_causes_pkey" PRIMARY KEY("finding_id","cause")
);
--> statement-breakpoint
CREATE TABLE "finding_states" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"rule" text COLLATE "C" NOT NULL,
	"subject" text COLLATE "C" NOT NULL,
	"details" text COLLATE "C" NOT NULL,
	"activity_id" text COLLATE "C",
	"purpose" text COLLATE "C",
	"run_key" text COLLATE "C",
	"occurrences" bigint NOT NULL,
	"first_seen" bigint NOT NULL,
	"last_seen" bigint NOT NULL,
	"closed_at" bigint,
	"owner_id" text COLLATE "C" DEFAULT '' NOT NULL,
	"kind" text COLLATE "C" DEFAULT '' NOT NULL,
	"severity" text COLLATE "C" DEFAULT '' NOT NULL,
	"status" text COLLATE "C" DEFAULT '' NOT NULL,
	"recovered" bigint DEFAULT 0 NOT NULL,
	"decision" text COLLATE "C",
	"assignee_id" text COLLATE "C",
	"due_on" text COLLATE "C",
	"causes" text COLLATE "C" DEFAULT '[]' NOT NULL,
	"incident_id" text COLLATE "C" DEFAULT '' NOT NULL,
	"sort_key" text COLLATE "C" DEFAULT '' NOT NULL,
	"headline" text COLLATE "C" DEFAULT '' NOT NULL,
	"text_en" text COLLATE "C" DEFAULT '' NOT NULL,
	"text_de" text COLLATE "C" DEFAULT '' NOT NULL,
	"job_namespace" text COLLATE "C" DEFAULT '' NOT NULL,
	"dataset_namespace" text COLLATE "C" DEFAULT '' NOT NULL
);
--> statement-breakpoint
CREATE TABLE "inbox_groups" (
	"grouping" text COLLATE "C" NOT NULL,
	"place" bigint NOT NULL,
	"jobs" bigint NOT NULL,
	"text" text COLLATE "C" NOT NULL,
	"body" text COLLATE "C" NOT NULL,
	CONSTRAINT "inbox_groups_pkey" PRIMARY KEY("grouping","place")
);
--> statement-breakpoint
CREATE TABLE "job_summaries" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"summary" text COLLATE "C" NOT NULL,
	"inbox" text COLLATE "C" NOT NULL,
	"footprint_ids" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "suggestions" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"dataset_id" text COLLATE "C" NOT NULL,
	"namespace" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"category" text COLLATE "C" NOT NULL,
	"columns" text COLLATE "C" NOT NULL,
	"tagged" bigint NOT NULL,
	"upstream" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "timers" (
	"kind" text COLLATE "C" NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"due_at" bigint NOT NULL,
	CONSTRAINT "timers_pkey" PRIMARY KEY("kind","id")
);
--> statement-breakpoint
CREATE TABLE "unknown_tags" (
	"owner_id" text COLLATE "C" NOT NULL,
	"tag_id" text COLLATE "C" NOT NULL,
	"key" text COLLATE "C" NOT NULL,
	"value" text COLLATE "C" NOT NULL,
	"topic" text COLLATE "C",
	"namespace" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"jobs" bigint NOT NULL,
	"columns" bigint NOT NULL,
	CONSTRAINT "unknown_tags_pkey" PRIMARY KEY("owner_id","tag_id")
);
--> statement-breakpoint
DROP INDEX "runs_unfinished";--> statement-breakpoint
ALTER TABLE "footprints" ADD COLUMN "purpose_id" text COLLATE "C";--> statement-breakpoint
CREATE INDEX "history_current" ON "history" USING btree ("kind","id") WHERE valid_to is null;--> statement-breakpoint
CREATE INDEX "history_by_end" ON "history" USING btree ("kind","valid_to");--> statement-breakpoint
CREATE INDEX "activity_datasets_by_dataset" ON "activity_datasets" USING btree ("dataset_id","side");--> statement-breakpoint
CREATE INDEX "activity_rows_in_order" ON "activity_rows" USING btree ("sort_key","id");--> statement-breakpoint
CREATE INDEX "finding_causes_by_cause" ON "finding_causes" USING btree ("cause");--> statement-breakpoint
CREATE INDEX "finding_states_in_order" ON "finding_states" USING btree ("sort_key","status");--> statement-breakpoint
CREATE INDEX "finding_states_by_owner" ON "finding_states" USING btree ("owner_id");--> statement-breakpoint
CREATE INDEX "finding_states_by_activity" ON "finding_states" USING btree ("activity_id");--> statement-breakpoint
CREATE INDEX "finding_states_by_incident" ON "finding_states" USING btree ("incident_id","sort_key");--> statement-breakpoint
CREATE INDEX "finding_states_to_count" ON "finding_states" USING btree ("status","kind","severity","rule","incident_id");--> statement-breakpoint
CREATE INDEX "finding_states_assigned" ON "finding_states" USING btree ("assignee_id") WHERE assignee_id is not null;--> statement-breakpoint
CREATE INDEX "suggestions_by_dataset" ON "suggestions" USING btree ("dataset_id");--> statement-breakpoint
CREATE INDEX "timers_due" ON "timers" USING btree ("due_at");--> statement-breakpoint
CREATE INDEX "unknown_tags_by_tag" ON "unknown_tags" USING btree ("tag_id");--> statement-breakpoint
CREATE INDEX "footprints_by_purpose" ON "footprints" USING btree ("purpose_id");--> statement-breakpoint
CREATE INDEX "runs_unfinished" ON "runs" USING btree ("job_id","last_seen") WHERE state = 'RUNNING';