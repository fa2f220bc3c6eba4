name: clinic
version: "1.0.0"
profile: clinic

flags:
  send_anonymous_usage_stats: false

vars:
  break_visits: false

models:
  clinic:
    +meta:
      purpose: occupational-health
      legal_basis: legal_obligation
      owner: health-data@clinic.example
    staging:
      +materialized: view
    marts:
      +materialized: table
      +tags: [nightly]

snapshots:
  clinic:
    +meta:
      purpose: occupational-health
      legal_basis: legal_obligation
      owner: health-data@clinic.example
