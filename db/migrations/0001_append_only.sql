CREATE TRIGGER log_no_update BEFORE UPDATE OF position, kind, at, source, leaf ON log
BEGIN SELECT RAISE(ABORT, 'the evidence log is append-only'); END;
--> statement-breakpoint
CREATE TRIGGER log_erasure_only BEFORE UPDATE OF salt, bytes ON log
WHEN new.bytes <> zeroblob(length(old.bytes)) OR NOT EXISTS (SELECT 1 FROM erasures WHERE position = old.position)
BEGIN SELECT RAISE(ABORT, 'the evidence log is append-only'); END;
--> statement-breakpoint
CREATE TRIGGER log_no_delete BEFORE DELETE ON log BEGIN SELECT RAISE(ABORT, 'the evidence log is append-only'); END;
--> statement-breakpoint
CREATE TRIGGER documents_no_update BEFORE UPDATE OF kind, id, revision, position, at, action, actor_id, actor_name, body ON documents
BEGIN SELECT RAISE(ABORT, 'a revision never changes'); END;
--> statement-breakpoint
CREATE TRIGGER documents_no_delete BEFORE DELETE ON documents BEGIN SELECT RAISE(ABORT, 'a revision never changes'); END;
--> statement-breakpoint
CREATE TRIGGER export_files_no_update BEFORE UPDATE ON export_files BEGIN SELECT RAISE(ABORT, 'an export never changes'); END;
--> statement-breakpoint
CREATE TRIGGER export_files_no_delete BEFORE DELETE ON export_files BEGIN SELECT RAISE(ABORT, 'an export never changes'); END;
