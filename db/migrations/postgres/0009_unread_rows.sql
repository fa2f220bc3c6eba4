CREATE TABLE "unread_rows" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"source_id" text COLLATE "C" NOT NULL,
	"place" text COLLATE "C" NOT NULL,
	"cause" text COLLATE "C" NOT NULL,
	"stretch_from" bigint,
	"stretch_to" bigint,
	"content" "bytea",
	"again" bigint NOT NULL,
	"at" bigint NOT NULL
);
--> statement-breakpoint
CREATE INDEX "unread_rows_by_source" ON "unread_rows" USING btree ("source_id","at");