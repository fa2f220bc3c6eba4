-- An erasure may mask a text in a revision, and an export may be withdrawn.
DROP TRIGGER documents_no_update;
CREATE TRIGGER documents_no_update BEFORE UPDATE OF kind, id, revision, position, at, action, actor_id, actor_name ON documents
BEGIN SELECT RAISE(ABORT, 'a revision never changes'); END;
CREATE TRIGGER documents_erasure_only BEFORE UPDATE OF body ON documents
WHEN NOT EXISTS (SELECT 1 FROM erasures WHERE position = old.position)
BEGIN SELECT RAISE(ABORT, 'a revision never changes'); END;
DROP TRIGGER export_files_no_delete;
CREATE TRIGGER export_files_no_delete BEFORE DELETE ON export_files
WHEN NOT EXISTS (SELECT 1 FROM exports WHERE id = old.id AND status = 'withdrawn')
BEGIN SELECT RAISE(ABORT, 'an export never changes'); END;

-- All events are read again: one dated in the future counts from its arrival, and runs note what they overwrite.
INSERT INTO installation
SELECT 'rebuild', '{"done":-1,"last":' || position || ',"touchedAt":0,"deleting":true,"upgrade":true}' FROM log
WHERE NOT EXISTS (SELECT 1 FROM installation WHERE name = 'rebuild')
AND EXISTS (SELECT 1 FROM events)
ORDER BY position DESC LIMIT 1;
