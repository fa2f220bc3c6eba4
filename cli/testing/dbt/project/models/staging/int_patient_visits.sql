select v.visit_id, v.patient_id, p.department_code, v.visited_on, v.diagnosis_code, v.fee
from {{ ref('stg_visits') }} v
join {{ ref('stg_patients') }} p on p.patient_id = v.patient_id
