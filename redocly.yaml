telemetry: off
apis:
  namesake:
    root: openapi/openapi.json
extends:
  - recommended
rules:
  # The project has not chosen a licence.
  info-license: off
  no-invalid-schema-examples: error
  operation-operationId: error
  operation-4xx-response: error
