select department_code, count(*) as visits
from {{ ref('fct_visits') }}
group by department_code
