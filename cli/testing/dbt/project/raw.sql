-- The tables that the project's sources stand for. Every person is made up.
create schema raw;

create table raw.tbl_patient_v2 (id int, full_name text, email text, born_on date, department_code text);
insert into raw.tbl_patient_v2 values
  (1, 'Erika Muster', 'erika@clinic.example', '1984-03-02', 'LAB'),
  (2, 'Max Muster', null, '1979-11-23', 'OPS');

create table raw.visits (id int, patient_id int, visited_on date, diagnosis_code text, fee numeric);
insert into raw.visits values (1, 1, '2026-01-12', 'M54.5', 80), (2, 2, '2026-02-03', 'J06.9', 45);
