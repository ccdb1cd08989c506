targets:
  - environment: watched
    region: ap-south-1
    lake: s3://format-two-watched/cdc/
    database: format_two_watched
    engine: direct
    layout: none
    autoSync: {events: true}
