select visit_id from {{ ref('fct_visits') }} where fee < 0
