CREATE TABLE "activity_outlines" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"outline" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "terms" (
	"owner_id" text COLLATE "C" NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"key" text COLLATE "C" NOT NULL,
	"term" text COLLATE "C" NOT NULL,
	CONSTRAINT "terms_pkey" PRIMARY KEY("owner_id","kind","key")
);
--> statement-breakpoint
CREATE TABLE "unplaced_datasets" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"system" text COLLATE "C" NOT NULL,
	"namespace" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE INDEX "terms_by_key" ON "terms" USING btree ("kind","key","owner_id");--> statement-breakpoint
CREATE INDEX "runs_by_time" ON "runs" USING btree ("first_seen","id");
-- The projector fills the new tables at its next turn.
UPDATE dataset_summaries SET shape = '', digest = '';
INSERT INTO dirty SELECT 'everything', '', 0
WHERE EXISTS (SELECT 1 FROM dataset_summaries) OR EXISTS (SELECT 1 FROM activity_rows)
ON CONFLICT (kind, id) DO UPDATE SET position = 0;
