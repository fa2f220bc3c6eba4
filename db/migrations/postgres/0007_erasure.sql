-- An erasure may mask a text in a revision, and an export may be withdrawn.
CREATE FUNCTION is_withdrawn(text) RETURNS boolean LANGUAGE sql STABLE
RETURN EXISTS (SELECT 1 FROM exports WHERE id = $1 AND status = 'withdrawn');
CREATE OR REPLACE TRIGGER documents_no_update
BEFORE UPDATE OF kind, id, revision, position, at, action, actor_id, actor_name OR DELETE OR TRUNCATE ON documents
EXECUTE FUNCTION refuse('a revision never changes');
CREATE TRIGGER documents_erasure_only BEFORE UPDATE OF body ON documents FOR EACH ROW
WHEN (NOT is_erased(old.position))
EXECUTE FUNCTION refuse('a revision never changes');
CREATE OR REPLACE TRIGGER export_files_no_update BEFORE UPDATE OR TRUNCATE ON export_files
EXECUTE FUNCTION refuse('an export never changes');
CREATE TRIGGER export_files_no_delete BEFORE DELETE ON export_files FOR EACH ROW
WHEN (NOT is_withdrawn(old.id))
EXECUTE FUNCTION refuse('an export never changes');

-- All events are read again: one dated in the future counts from its arrival, and runs note what they overwrite.
INSERT INTO installation
SELECT 'rebuild', '{"done":-1,"last":' || position || ',"touchedAt":0,"deleting":true,"upgrade":true}' FROM log
WHERE NOT EXISTS (SELECT 1 FROM installation WHERE name = 'rebuild')
AND EXISTS (SELECT 1 FROM events)
ORDER BY position DESC LIMIT 1;
