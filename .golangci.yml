version: "2"
run:
  tests: true
  build-tags: [ci]
  allow-parallel-runners: true
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocritic, intrange, nilerr, nolintlint, revive, unconvert, unparam, usetesting, wastedassign]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
