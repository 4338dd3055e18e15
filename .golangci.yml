version: "2"

run:
  allow-serial-runners: true

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/bloomvine/bloomvine]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - funlen
    - gocognit
    - gocritic
    - intrange
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  exclusions:
    presets: [std-error-handling]
  settings:
    errcheck:
      # These keep their first error until End or Flush returns it.
      exclude-functions:
        - (*github.com/bloomvine/bloomvine/cli/internal/console.Table).Row
        - (*bufio.Writer).WriteString
    exhaustive:
      default-signifies-exhaustive: true
    funlen:
      lines: 80
      statements: 55
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    # The import rules: see docs/architecture.md. Tests may reach further, for a real store.
    depguard:
      rules:
        # Who alone may import a package.
        badger:
          list-mode: lax
          files: ["$all", "!${base-path}/badgerstore/**"]
          deny: [{pkg: github.com/dgraph-io/badger, desc: only badgerstore imports Badger}]
        bubbletea:
          list-mode: lax
          files: ["$all", "!${base-path}/tui/**"]
          deny: [{pkg: github.com/charmbracelet/bubbletea, desc: only tui imports Bubble Tea}]
        parquet:
          list-mode: lax
          files: ["$all", "!${base-path}/internal/parquetfilter/**", "!${base-path}/bench/**"]
          deny: [{pkg: github.com/parquet-go, desc: only internal/parquetfilter imports parquet-go}]
        testkit:
          list-mode: lax
          files: ["!$test"]
          deny: [{pkg: github.com/bloomvine/bloomvine/internal/testkit, desc: only tests import testkit}]
        # The upper layers, each of which is for those above it alone.
        cli:
          list-mode: lax
          files: ["${base-path}/tui/**", "${base-path}/internal/**", "!${base-path}/internal/release/**", "!$test"]
          deny: [{pkg: github.com/bloomvine/bloomvine/cli, desc: imports run downhill only}]
        store:
          list-mode: lax
          files: ["${base-path}/tui/**", "${base-path}/internal/**", "!$test"]
          deny: [{pkg: github.com/bloomvine/bloomvine/badgerstore, desc: cli opens the store and hands it down}]
        tui:
          list-mode: lax
          files: ["${base-path}/internal/**", "!$test"]
          deny: [{pkg: github.com/bloomvine/bloomvine/tui, desc: imports run downhill only}]
        lesson:
          list-mode: lax
          files: ["${base-path}/internal/**", "!$test"]
          deny: [{pkg: github.com/bloomvine/bloomvine/internal/lesson, desc: imports run downhill only}]
        view:
          list-mode: lax
          files: ["${base-path}/internal/**", "!${base-path}/internal/lesson/**", "!${base-path}/internal/view/**", "!$test"]
          deny: [{pkg: github.com/bloomvine/bloomvine/internal/view, desc: imports run downhill only}]
        lab:
          list-mode: lax
          files: ["${base-path}/internal/**", "!${base-path}/internal/lesson/**", "!${base-path}/internal/view/**", "!$test"]
          deny: [{pkg: github.com/bloomvine/bloomvine/internal/lab, desc: imports run downhill only}]
        session:
          list-mode: lax
          files:
            - "${base-path}/internal/**"
            - "!${base-path}/internal/lesson/**"
            - "!${base-path}/internal/view/**"
            - "!${base-path}/internal/lab/**"
            - "!${base-path}/internal/session/**"
            - "!${base-path}/internal/testkit/**"
            - "!$test"
          deny: [{pkg: github.com/bloomvine/bloomvine/internal/session, desc: imports run downhill only}]
        relation:
          list-mode: lax
          files:
            - "${base-path}/internal/**"
            - "!${base-path}/internal/lesson/**"
            - "!${base-path}/internal/view/**"
            - "!${base-path}/internal/session/**"
            - "!$test"
          deny: [{pkg: github.com/bloomvine/bloomvine/internal/relation, desc: imports run downhill only}]
        # The rest, with all that each may import of ours.
        in-main:
          list-mode: lax
          files: ["${base-path}/main.go", "!$test"]
          deny: &ours [{pkg: github.com/bloomvine/bloomvine, desc: imports run downhill only}]
          allow:
            - github.com/bloomvine/bloomvine/cli
        in-badgerstore:
          list-mode: lax
          files: ["${base-path}/badgerstore/**", "!$test"]
          deny: *ours
          allow:
            - github.com/bloomvine/bloomvine/badgerstore/internal
            - github.com/bloomvine/bloomvine/bitset
            - github.com/bloomvine/bloomvine/internal/format
            - github.com/bloomvine/bloomvine/internal/relation
            - github.com/bloomvine/bloomvine/model
            - github.com/bloomvine/bloomvine/trust
        in-relation:
          list-mode: lax
          files: ["${base-path}/internal/relation/**", "!$test"]
          deny: *ours
          allow:
            - github.com/bloomvine/bloomvine/bitset
            - github.com/bloomvine/bloomvine/bloom
            - github.com/bloomvine/bloomvine/internal/format
            - github.com/bloomvine/bloomvine/internal/nearest
            - github.com/bloomvine/bloomvine/model
        in-trust:
          list-mode: lax
          files: ["${base-path}/trust/**", "!$test"]
          deny: *ours
          allow:
            - github.com/bloomvine/bloomvine/bitset
            - github.com/bloomvine/bloomvine/internal/format
            - github.com/bloomvine/bloomvine/internal/nearest
            - github.com/bloomvine/bloomvine/model
            - github.com/bloomvine/bloomvine/trust
        in-netfile:
          list-mode: lax
          files: ["${base-path}/netfile/**", "!$test"]
          deny: *ours
          allow:
            - github.com/bloomvine/bloomvine/internal/format
            - github.com/bloomvine/bloomvine/internal/nostr
            - github.com/bloomvine/bloomvine/model
            - github.com/bloomvine/bloomvine/netfile
        in-fixtures:
          list-mode: lax
          files: ["${base-path}/fixtures/**", "!$test"]
          deny: *ours
          allow:
            - github.com/bloomvine/bloomvine/internal/format
            - github.com/bloomvine/bloomvine/model
        in-bloom:
          list-mode: lax
          files: ["${base-path}/bloom/**", "!$test"]
          deny: *ours
          allow:
            - github.com/bloomvine/bloomvine/bitset
        in-nostr:
          list-mode: lax
          files: ["${base-path}/internal/nostr/**", "!$test"]
          deny: *ours
          allow:
            - github.com/bloomvine/bloomvine/model
        in-leaves:
          list-mode: lax
          files:
            - "${base-path}/model/**"
            - "${base-path}/internal/nearest/**"
            - "${base-path}/internal/shellwords/**"
            - "${base-path}/internal/wholefile/**"
            - "!$test"
          deny: *ours
          allow:
            - github.com/bloomvine/bloomvine/internal/format
        in-bottom:
          list-mode: lax
          files: ["${base-path}/bitset/**", "${base-path}/internal/format/**", "!$test"]
          deny: *ours
