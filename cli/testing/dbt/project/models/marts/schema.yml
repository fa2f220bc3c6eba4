version: 2

models:
  - name: dim_patients
    config:
      tags: [pii]
      meta:
        subject_type: employee
        data_category: [contact, identity]
        retention: P10Y
        contains_pii: true
    columns:
      - name: patient_id
        data_tests: [unique]
      - name: email
        config:
          tags: [pii]
          meta:
            data_category: contact
            pii: true
  - name: fct_visits
    description: One row for each visit.
    config:
      meta:
        subject_type: employee
        data_category: health
        special_category: health
        retention: P10Y
        contains_pii: true
    columns:
      - name: visit_id
        data_tests: [not_null]
      - name: diagnosis_code
        data_type: text
        description: ICD-10 code.
        config:
          meta:
            data_category: health
            pii: true
  - name: recall_list
    config:
      meta:
        subject_type: employee
        data_category: contact
        retention: P1Y
        contains_pii: true
  - name: visits_by_department
    config:
      meta:
        contains_pii: false

exposures:
  - name: health_report
    label: Health report
    type: dashboard
    url: https://bi.clinic.example/dashboards/42?tab=visits
    owner:
      name: Dr. Ada Beispiel
      email: ada@clinic.example
    depends_on:
      - ref('visits_by_department')
      - ref('recall_list')
