version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [errorlint, unconvert, unparam, wastedassign]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
