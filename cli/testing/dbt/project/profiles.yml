clinic:
  target: dev
  outputs:
    dev:
      type: postgres
      host: localhost
      port: 54329
      user: clinic
      password: ""
      dbname: clinic
      schema: analytics
      threads: 1
