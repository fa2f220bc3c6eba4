{% snapshot patients_history %}
{{ config(schema='history', unique_key='id', strategy='check', check_cols=['email']) }}
select id, email from {{ source('practice', 'patients') }}
{% endsnapshot %}
