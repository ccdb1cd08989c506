# Every key that 0.2.0 accepts. The partner target and the sections after the targets are only read.
targets:
  - environment: stored
    region: ap-south-1
    lake: s3://format-two/cdc/
    database: format_two
    engine: direct
    timezone: UTC
    registerPartitions: true
    tables:
      shop/orders: {primaryKey: [id], timestampColumn: at, sequenceColumn: seq, excludeColumns: [ssn, card]}
      shop/notes: {csvHeader: true, columns: {id: string}, primaryKey: id}
      shop/bare: {name: shop_codes, columnNames: [id, code], csvHeader: false, csvDelimiter: "|", csvQuotes: false, csvNull: "", csvOp: changes}
      shop/visits: {pattern: "/{country,,}"}
      shop/scratch: {exclude: true}
      "*/countries": {layout: none, keepLoads: true, mirror: false}
      reloaded/*: {layout: none}
  - environment: mirrored
    region: ap-south-1
    lake: s3://format-two-mirrored/cdc/
    database: format_two_mirrored
    engine: direct
    layout: none
    primaryKey: id
    mirror: {location: "s3://format-two-mirrored/mirror/"}
  - environment: partner
    region: us-east-1
    lake: s3://example-cdc/postgres/
    state: s3://example-state/gluesmith/
    database: lake
    stagingDatabase: lake_staging
    engine: crawler
    scanBudget: 50
    layout: yyyy/MM/dd
    timezone: Asia/Kolkata
    rangeStart: 2019-11-01
    moveFiles: false
    olakeCatalog: s3://example-state/catalog.json
    sourceColumns: s3://example-state/columns.csv
    crawlerRole: arn:aws:iam::210987654321:role/gluesmith-crawler
    role: arn:aws:iam::210987654321:role/gluesmith
    moverRole: arn:aws:iam::210987654321:role/gluesmith-mover
    kmsKey: arn:aws:kms:us-east-1:210987654321:key/lake
    catalogKmsKey: arn:aws:kms:us-east-1:210987654321:key/catalog
    stateKmsKey: arn:aws:kms:us-east-1:210987654321:key/state
    mirror:
      location: s3://example-marts/mirror/
      workgroup: mirrors
      results: s3://example-marts/results/
      role: arn:aws:iam::210987654321:role/gluesmith-mirror
      kmsKey: arn:aws:kms:us-east-1:210987654321:key/marts
    autoSync: {events: true, every: 6h, quiet: 10m, staleAfter: 1d}
    newColumns: hold
    approval: true
    schemas: [sales, lending]
    csvHeader: true
    csvDelimiter: ";"
    csvQuotes: true
    csvNull: "NULL"
    csvOp: all
    excludeColumns: [ssn]
    primaryKey: [id]
    timestampColumn: at
    sequenceColumn: seq
jira:
  url: https://jira.example.com
  edition: data-center
  secret: gluesmith/jira
  project: DATA
  fields:
    environment: customfield_10101
    region: customfield_10102
    schema: customfield_10103
    engine: customfield_10104
    dryRun: customfield_10105
  statuses: {open: Approved, executed: Done, notExecuted: Declined, awaitingApproval: In review}
  internalComments: true
  vpc: &vpc {subnets: [subnet-0a1b2c3d], securityGroups: [sg-0a1b2c3d]}
  ca: &ca |
    -----BEGIN CERTIFICATE-----
    MIIBezCCASGgAwIBAgIUXXgx3lPL4Xau6uB8qggc8FGli48wCgYIKoZIzj0EAwIw
    EjEQMA4GA1UEAwwHZXhhbXBsZTAgFw0yNjEyMjkwNDI2NTRaGA8yMTI2MTIwNTA0
    MjY1NFowEjEQMA4GA1UEAwwHZXhhbXBsZTBZMBMGByqGSM49AgEGCCqGSM49AwEH
    A0IABOPnpXq9TM4Zr239b/y+ZknPaVs4AO9Uno/xCS1+L54eMD7OCgNUiIodq4yB
    N4V8Y8P7QeONiY0TdVaDsCHg15OjUzBRMB0GA1UdDgQWBBQmtQqn4XBsoWRpx/95
    bQpl0yJcnjAfBgNVHSMEGDAWgBQmtQqn4XBsoWRpx/95bQpl0yJcnjAPBgNVHRMB
    Af8EBTADAQH/MAoGCCqGSM49BAMCA0gAMEUCIQCaZ7gP+fIOJa1dyEupO/FHmBT5
    8HptL9mQXXr5Xwz3OAIgMWd5/ALeCwdhCkJhpXYQGMZtM0xaEJZoY8LcRn7Dyec=
    -----END CERTIFICATE-----
registrar:
  clusterId: two
  schemaSettings: SchemaSettings
  tableSettings: TableSettings
  buckets: [example-logs]
  databases: [logs]
  catalogKmsKey: arn:aws:kms:ap-south-1:123456789012:key/catalog
  vpc: *vpc
  hive: {port: 10001, auth: ldap, secret: gluesmith/hive, tls: true, ca: *ca, timeout: 20s}
stack:
  name: Lake
  tags: {team: data}
  permissionsBoundary: boundary
