select id as patient_id, full_name, email, born_on, department_code
from {{ source('practice', 'patients') }}
