{{ config(materialized='incremental', unique_key='visit_id') }}

select visit_id, patient_id, department_code, visited_on, diagnosis_code, fee
from {{ ref('int_patient_visits') }}
{% if is_incremental() %}
where visited_on > (select max(visited_on) from {{ this }})
{% endif %}
