version: 2

models:
  - name: stg_patients
    description: One row for each patient.
    config:
      tags: [pii]
      meta:
        subject_type: employee
        data_category: [contact, identity]
        contains_pii: true
    columns:
      - name: patient_id
        data_tests: [unique, not_null]
      - name: email
        data_type: text
        config:
          meta:
            data_category: contact
            pii: true
        data_tests:
          - not_null:
              config:
                severity: warn
  - name: stg_visits
    config:
      meta:
        subject_type: employee
        data_category: health
        special_category: health
        contains_pii: true
    columns:
      - name: visit_id
        data_tests: [unique]
  - name: int_patient_visits
    config:
      materialized: ephemeral
      meta:
        special_category: health
