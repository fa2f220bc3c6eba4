{{ config(alias='patients_due') }}

select p.patient_id, p.email, max(v.visited_on) as last_visit
from {{ ref('dim_patients') }} p
join {{ ref('fct_visits') }} v on v.patient_id = p.patient_id
group by p.patient_id, p.email
