{{ config(materialized='view') }}

select id as patient_id, dbt_valid_to as changed_at
from {{ ref('patients_history') }}
where dbt_valid_to is not null
