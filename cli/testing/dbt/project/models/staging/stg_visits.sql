select id as visit_id, patient_id, visited_on, diagnosis_code, {{ 'no_such_column' if var('break_visits') else 'fee' }} as fee
from {{ source('practice', 'visits') }}
