version: "2"
run:
  build-tags: [e2e]
  timeout: 10m
linters:
  enable: [bodyclose, errorlint, gocritic, lll, misspell, modernize, nilerr, nolintlint, revive, testifylint, unconvert, unparam, usetesting]
  settings:
    lll:
      line-length: 120
      tab-width: 4
    nolintlint:
      require-explanation: true
  exclusions:
    presets: [std-error-handling]
    rules:
      # Our JSON library has this option, which staticcheck does not know yet.
      - linters: [staticcheck]
        text: 'SA5008: .*`embed`'
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
