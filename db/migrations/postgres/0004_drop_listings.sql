-- Findings go on from the conditions that were noted. Days before this upgrade have no stored history.
INSERT INTO finding_states (id, rule, subject, details, activity_id, run_key, occurrences, first_seen, last_seen, closed_at)
SELECT id, rule, subject, account, activity_id, run_key, occurrences, first_seen, last_seen, closed_at FROM conditions;
DELETE FROM installation WHERE name IN ('survey', 'projections');
INSERT INTO installation SELECT 'history-since', '' FROM log LIMIT 1;
INSERT INTO installation SELECT 'unprojected', 'true' FROM log LIMIT 1;
INSERT INTO dirty SELECT 'rebuild', '', 0 FROM log LIMIT 1;
DROP VIEW nachweis_activities;
DROP VIEW nachweis_findings;
CREATE VIEW nachweis_activities AS
SELECT id, name, status, version, role, owner, purposes, missing, jobs FROM activity_rows;
CREATE VIEW nachweis_findings AS
SELECT id, rule, kind, severity, status, headline, activity_id, occurrences,
  replace(iso_time(first_seen), '.000Z', 'Z') AS first_seen,
  replace(iso_time(last_seen), '.000Z', 'Z') AS last_seen
FROM finding_states WHERE status <> '';--> statement-breakpoint
DROP TABLE "listed_activities" CASCADE;--> statement-breakpoint
DROP TABLE "listed_findings" CASCADE;--> statement-breakpoint
DROP TABLE "conditions" CASCADE;
