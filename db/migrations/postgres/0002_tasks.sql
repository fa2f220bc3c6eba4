CREATE TABLE "tasks" (
	"kind" text COLLATE "C" NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"attempts" bigint NOT NULL,
	"due_at" bigint NOT NULL,
	"lease" text COLLATE "C",
	CONSTRAINT "tasks_pkey" PRIMARY KEY("kind","id")
);
--> statement-breakpoint
INSERT INTO tasks (kind, id, attempts, due_at)
SELECT 'export', id, attempts, created_at FROM exports WHERE status IN ('queued', 'rendering')
UNION ALL SELECT 'delivery', id, attempts, due_at FROM deliveries WHERE status = 'queued'
UNION ALL SELECT 'commit-check', id, attempts, due_at FROM commit_checks WHERE due_at IS NOT NULL
-- A removed connector was put off for ever, and `import-marquez` keeps a cursor here too.
UNION ALL SELECT 'connector', id, attempts, due_at FROM connector_states WHERE id LIKE 'connector-%' AND due_at < 9007199254740991;
--> statement-breakpoint
DROP INDEX "commit_checks_due";--> statement-breakpoint
DROP INDEX "deliveries_due";--> statement-breakpoint
CREATE INDEX "tasks_due" ON "tasks" USING btree ("kind","due_at");--> statement-breakpoint
ALTER TABLE "connector_states" DROP COLUMN "attempts";--> statement-breakpoint
ALTER TABLE "connector_states" DROP COLUMN "due_at";--> statement-breakpoint
ALTER TABLE "connector_states" DROP COLUMN "lease";--> statement-breakpoint
ALTER TABLE "exports" DROP COLUMN "attempts";--> statement-breakpoint
ALTER TABLE "exports" DROP COLUMN "leased_until";--> statement-breakpoint
ALTER TABLE "commit_checks" DROP COLUMN "attempts";--> statement-breakpoint
ALTER TABLE "commit_checks" DROP COLUMN "due_at";--> statement-breakpoint
ALTER TABLE "deliveries" DROP COLUMN "due_at";