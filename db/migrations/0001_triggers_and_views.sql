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
--> statement-breakpoint
CREATE VIEW nachweis_runs AS
SELECT coalesce(j.environment, 'production') AS environment, j.namespace AS job_namespace, j.name AS job_name, r.run_id, r.state,
  strftime('%Y-%m-%dT%H:%M:%fZ', r.first_seen / 1000.0, 'unixepoch') AS first_event_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', r.last_seen / 1000.0, 'unixepoch') AS last_event_at,
  f.purpose, f.legal_basis, c."commit" AS commit_hash, p.activity_id AS job_activity_id
FROM runs r JOIN jobs j ON j.id = r.job_id JOIN footprints f ON f.id = r.footprint_id
LEFT JOIN commit_checks c ON c.id = r.commit_check_id LEFT JOIN placements p ON p.job_id = j.id
WHERE r.run_id IS NOT NULL;
--> statement-breakpoint
CREATE VIEW nachweis_edges AS
SELECT coalesce(f.environment, 'production') AS environment, s.namespace AS from_namespace, s.name AS from_name,
  t.namespace AS to_namespace, t.name AS to_name, j.namespace AS job_namespace, j.name AS job_name,
  sum(CASE WHEN f.is_static = 1 THEN 0 ELSE f.runs END) AS runs, sum(f.failed_runs) AS failed_runs,
  strftime('%Y-%m-%dT%H:%M:%fZ', min(f.first_seen) / 1000.0, 'unixepoch') AS first_seen,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(f.last_seen) / 1000.0, 'unixepoch') AS last_seen
FROM (
  SELECT DISTINCT i.footprint_id, a.root_id AS from_id, b.root_id AS to_id FROM footprint_ends i
  JOIN footprint_ends o ON o.footprint_id = i.footprint_id AND o.bundle = i.bundle AND o.side = 'output'
  JOIN datasets a ON a.id = i.dataset_id JOIN datasets b ON b.id = o.dataset_id
  WHERE i.side = 'input' AND i.bundle > 0
) e
JOIN footprints f ON f.id = e.footprint_id AND f.runs > 0
JOIN datasets s ON s.id = e.from_id JOIN datasets t ON t.id = e.to_id LEFT JOIN jobs j ON j.id = f.job_id
GROUP BY 1, 2, 3, 4, 5, 6, 7;
--> statement-breakpoint
CREATE VIEW nachweis_column_edges AS
SELECT DISTINCT coalesce(f.environment, 'production') AS environment, s.namespace AS from_namespace, s.name AS from_name, e.from_column,
  t.namespace AS to_namespace, t.name AS to_name, e.to_column, j.namespace AS job_namespace, j.name AS job_name, e.transformations
FROM column_edges e JOIN footprint_statements u ON u.statement_id = e.statement_id
JOIN footprints f ON f.id = u.footprint_id AND f.runs > 0
JOIN datasets a ON a.id = e.from_id JOIN datasets s ON s.id = a.root_id
JOIN datasets b ON b.id = e.to_id JOIN datasets t ON t.id = b.root_id LEFT JOIN jobs j ON j.id = f.job_id;
--> statement-breakpoint
CREATE VIEW nachweis_activities AS
SELECT id, name, status, version, role, owner, purposes, missing, jobs FROM listed_activities;
--> statement-breakpoint
CREATE VIEW nachweis_findings AS
SELECT id, rule, kind, severity, status, headline, activity_id, occurrences, first_seen, last_seen FROM listed_findings;
