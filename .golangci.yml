version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - godox
    - intrange
    - mirror
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        # Each layer lists what it may import of ours.
        scoring:
          files: ["${base-path}/scoring/**", "${base-path}/internal/chart/**", "${base-path}/internal/localpg/**", "!$test"]
          list-mode: lax
          allow: [extrema/scoring]
          deny: &ours [{ pkg: extrema/, desc: "imports run one way: see docs/architecture.md" }]
        study:
          files: ["${base-path}/internal/study/**", "!$test"]
          list-mode: lax
          allow: [extrema/scoring, extrema/internal/study]
          deny: *ours
        tabular:
          files: ["${base-path}/internal/tabular/**", "!$test"]
          list-mode: lax
          allow: [extrema/scoring, extrema/internal/study]
          deny: *ours
        analysis:
          files: ["${base-path}/internal/analysis/**", "!$test"]
          list-mode: lax
          allow: [extrema/scoring, extrema/internal/study, extrema/internal/tabular]
          deny: *ours
        importer:
          files: ["${base-path}/internal/importer/**", "!$test"]
          list-mode: lax
          allow: [extrema/scoring, extrema/internal/study, extrema/internal/tabular, extrema/internal/importer]
          deny: *ours
        design:
          files: ["${base-path}/internal/design/**", "!$test"]
          list-mode: lax
          allow: [extrema/scoring, extrema/internal/study, extrema/internal/analysis, extrema/internal/design]
          deny: *ours
        forecast-and-quality:
          files: ["${base-path}/internal/forecast/**", "${base-path}/internal/quality/**", "!$test"]
          list-mode: lax
          allow: [extrema/scoring, extrema/internal/study, extrema/internal/chart, extrema/internal/analysis, extrema/internal/design]
          deny: *ours
        results:
          files: ["${base-path}/internal/results/**", "!$test"]
          list-mode: lax
          allow: [extrema/scoring, extrema/internal/study, extrema/internal/tabular, extrema/internal/chart, extrema/internal/analysis, extrema/internal/importer, extrema/internal/forecast, extrema/internal/quality, extrema/internal/results]
          deny: *ours
        examples:
          files: ["${base-path}/internal/examples/**", "!$test"]
          list-mode: lax
          allow: [extrema/scoring, extrema/internal/study, extrema/internal/tabular, extrema/internal/importer, extrema/internal/design]
          deny: *ours
        models:
          files: ["${base-path}/internal/models/**", "!$test"]
          list-mode: lax
          allow: [extrema/scoring, extrema/internal/study, extrema/internal/tabular, extrema/internal/chart, extrema/internal/analysis, extrema/internal/importer, extrema/internal/results, extrema/internal/models]
          deny: *ours
        store:
          files: ["${base-path}/store/**", "!$test"]
          list-mode: lax
          allow: [extrema/scoring, extrema/internal/study, extrema/internal/tabular, extrema/internal/design$, extrema/internal/importer/media, extrema/migrations, extrema/store]
          deny: *ours
        live:
          files: ["${base-path}/internal/live/**", "!$test"]
          deny: [{ pkg: extrema/views, desc: pages lie above the caches }, { pkg: extrema/server, desc: the server lies above the caches }]
        views:
          files: ["${base-path}/views/**", "!$test"]
          deny:
            - { pkg: extrema/store, desc: a page is given its data }
            - { pkg: extrema/internal/live, desc: a page is given its data }
            - { pkg: extrema/server, desc: the server lies above the pages }
        echo-stays-in-server:
          files: [$all, "!${base-path}/server/**"]
          deny: [{ pkg: github.com/labstack/echo, desc: only the server speaks HTTP }]
        sql-stays-in-store:
          files: [$all, "!$test", "!${base-path}/store/**", "!${base-path}/internal/localpg/**", "!${base-path}/internal/testkit/**"]
          deny: [{ pkg: github.com/jackc/pgx, desc: only the store speaks SQL }, { pkg: database/sql, desc: only the store speaks SQL }]
        testkit-is-for-tests:
          files: [$all, "!$test", "!${base-path}/internal/testkit/**", "!${base-path}/cmd/loadgen/**"]
          deny: [{ pkg: extrema/internal/testkit, desc: only tests and load runs use it }]
        models-stay-apart:
          files: [$all, "!${base-path}/internal/models/**", "!${base-path}/server/models*.go", "!${base-path}/views/modelling/**", "!${base-path}/cmd/extrema/{models,evaluate,consistency,predict,annotate,paraphrase,endpoint}*.go"]
          deny: [{ pkg: extrema/internal/models, desc: collection and scoring must not depend on the work with models }]
        only-commands-call-models:
          files: [$all, "!${base-path}/internal/models/{endpoint,annotate,paraphrase}/**", "!${base-path}/cmd/extrema/{annotate,paraphrase,predict,endpoint}*.go"]
          deny:
            - { pkg: github.com/sashabaranov/go-openai, desc: &calls-nothing the server and the calculator call nothing }
            - { pkg: extrema/internal/models/endpoint, desc: *calls-nothing }
            - { pkg: extrema/internal/models/annotate, desc: *calls-nothing }
            - { pkg: extrema/internal/models/paraphrase, desc: *calls-nothing }
    errcheck:
      exclude-functions:
        - (github.com/jackc/pgx/v5.Tx).Rollback # Deferred, and a no-op after a commit.
    gocritic:
      disabled-checks: [ifElseChain]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-keys-type
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: exported
          arguments: [disableChecksOnMethods, disableChecksOnConstants, disableStutteringCheck]
        - name: file-length-limit
          arguments: [{ max: 350 }]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: redefines-builtin-id
        - name: superfluous-else
        - name: time-equal
        - name: unreachable-code
    staticcheck:
      # Errors are shown to users, so they may be sentences (ST1005). QF checks are matters of taste.
      checks: [all, -ST1000, -ST1003, -ST1005, -ST1020, -ST1021, -ST1022, -QF*]
  exclusions:
    generated: strict
    presets: [std-error-handling]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
