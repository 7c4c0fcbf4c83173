version: "2"
run:
  go: "1.26" # the language's version, where the default is the toolchain's
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
