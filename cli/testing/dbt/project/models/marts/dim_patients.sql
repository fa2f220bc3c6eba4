select p.patient_id, p.full_name, p.email, d.department
from {{ ref('stg_patients') }} p
join {{ ref('departments') }} d on d.code = p.department_code
