version: 2

sources:
  - name: practice
    schema: raw
    config:
      meta:
        owner: front-desk@clinic.example
        subject_type: employee
    tables:
      - name: patients
        identifier: tbl_patient_v2
        description: Employees who are registered with the health service.
        config:
          tags: [pii]
          meta:
            contains_pii: true
            data_category: contact
            retention: P10Y
        columns:
          - name: id
            data_type: integer
            data_tests: [unique]
          - name: email
            data_type: text
            description: Work address.
            config:
              meta:
                data_category: contact
                pii: true
      - name: visits
        config:
          meta:
            special_category: health
        columns:
          - name: diagnosis_code
            config:
              meta:
                data_category: health
                pii: true
