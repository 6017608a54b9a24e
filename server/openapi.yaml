openapi: 3.0.3
info:
  title: Extrema
  version: "1"
  description: |
    Best-worst scaling and rating studies. A researcher's token comes from the Account page or from
    `extrema token`, and an annotator's from `POST /studies/{study}/annotators`. A body with an
    unknown field is refused. Later releases may add fields and columns to answers.
servers:
  - url: . # Beside this file, so that it holds under a path prefix.
security:
  - researcher: []

paths:
  /openapi.yaml:
    get:
      operationId: describeAPI
      summary: This description
      security: []
      responses:
        "200":
          description: The description.
          content: { application/yaml: { schema: { type: object } } }

  /studies:
    get:
      operationId: listStudies
      summary: List the studies that you own or view
      responses:
        "200":
          description: The studies.
          content:
            application/json:
              schema:
                type: object
                required: [studies]
                properties:
                  studies:
                    type: array
                    items:
                      type: object
                      required: [id, name, kind, state]
                      properties:
                        id: { type: string }
                        name: { type: string }
                        kind: { $ref: "#/components/schemas/Kind" }
                        state: { $ref: "#/components/schemas/State" }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      operationId: createStudy
      summary: Create an open study
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/NewStudy" } } }
      responses:
        "201":
          description: The study is open.
          content:
            application/json:
              schema: { type: object, required: [id], properties: { id: { type: string } } }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getStudy
      summary: Read a study's design and progress
      responses:
        "200":
          description: The study.
          content: { application/json: { schema: { $ref: "#/components/schemas/Study" } } }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/state:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: setState
      summary: Open, pause or close a study (owners)
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/StateChange" } } }
      responses:
        "200":
          description: The new state.
          content: { application/json: { schema: { $ref: "#/components/schemas/StateChange" } } }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/outlook:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getOutlook
      summary: The dashboard's verdict and forecast for each dimension
      description: |
        In a large, busy study the figures may be some seconds old. With `Accept: text/event-stream`, the same
        object is sent as an event whenever it changes, for up to 30 minutes.
      responses:
        "200":
          description: The outlook.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Outlook" } }
            text/event-stream: { schema: { type: string } }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/goal:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: setGoal
      summary: Change the target, the stop rule or the hourly pay (owners)
      requestBody:
        description: Whatever is left out stays as it is.
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Goal" } } }
      responses:
        "200":
          description: The whole goal.
          content: { application/json: { schema: { $ref: "#/components/schemas/Goal" } } }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/annotators:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getAnnotators
      summary: A row for each annotator, with their work and their agreement with the others
      description: |
        To the columns of `extrema annotators` it adds `median_seconds` and `too_fast`; `position_share` and `one_position`, or
        `value_share` and `one_value`; `answered`, `tests`, `tests_passed` and `test_accuracy`; `excluded`, `outcome`, `way_in`,
        `joined`, `consent_version`, `consented` and `kind`; and the replies and attributes.
      parameters: [$ref: "#/components/parameters/format", $ref: "#/components/parameters/dimension", $ref: "#/components/parameters/annotators"]
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      operationId: addAnnotator
      summary: Add an annotator (owners)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: { type: string, maxLength: 200 }
                kind: { $ref: "#/components/schemas/AnnotatorKind" }
      responses:
        "201": { $ref: "#/components/responses/Token" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/exclusions:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: setExcluded
      summary: Leave an annotator's judgments out and reopen their tuples, or undo that (owners)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [annotator, excluded]
              properties:
                annotator: { type: string }
                excluded: { type: boolean }
      responses:
        "200": { $ref: "#/components/responses/Progress" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/annotator-kinds:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: setAnnotatorKind
      summary: Mark an annotator as a model and reopen their tuples, or undo that (owners)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [annotator, kind]
              properties:
                annotator: { type: string }
                kind: { $ref: "#/components/schemas/AnnotatorKind" }
      responses:
        "200": { $ref: "#/components/responses/Progress" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/links:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: renewLink
      summary: Replace an annotator's token and personal link (owners)
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Who" }
      responses:
        "201": { $ref: "#/components/responses/Token" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/revocations:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: revokeAccess
      summary: End an annotator's access, and keep their judgments (owners)
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Who" }
      responses:
        "200": { $ref: "#/components/responses/Progress" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/released-ids:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: releaseID
      summary: Let the next visitor with an annotator's participant id take over (owners)
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Who" }
      responses:
        "200": { $ref: "#/components/responses/Progress" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/erasures:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: erase
      summary: Delete an annotator and all that they gave, for good (owners)
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Who" }
      responses:
        "200": { $ref: "#/components/responses/Progress" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/items:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getItems
      summary: A row for each item, with its `standing`
      parameters: [$ref: "#/components/parameters/format"]
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      operationId: addItems
      summary: Add items (owners)
      description: Those that the study already has are passed over. If that is all of them, the answer is 409.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [items]
              properties:
                items: { $ref: "#/components/schemas/Items" }
      responses:
        "201": { $ref: "#/components/responses/Progress" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/withdrawals:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: setWithdrawn
      summary: Stop showing and scoring items, or restore them (owners)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [items, withdrawn]
              properties:
                items: { type: array, items: { type: string }, description: Their ids. }
                withdrawn: { type: boolean }
      responses:
        "200": { $ref: "#/components/responses/Progress" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/raters:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: setRaters
      summary: Say by how many people in all some items of a rating study are rated (owners)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [items, raters]
              properties:
                items: { type: array, items: { type: string }, description: Their ids. }
                raters: { type: integer }
      responses:
        "200": { $ref: "#/components/responses/Progress" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/known:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: addKnown
      summary: Add test or practice tuples (owners)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [purpose, tuples]
              properties:
                purpose: { type: string, enum: [test, practice] }
                tuples: { type: array, items: { $ref: "#/components/schemas/KnownTuple" } }
      responses:
        "201": { $ref: "#/components/responses/Progress" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/problems:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getProblems
      summary: A row for each of the annotators' reports on items
      parameters: [$ref: "#/components/parameters/format"]
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/design:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: setDesign
      summary: Ask for more judgments, or take back those that nobody has begun (owners)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                judgments_per_tuple: { type: integer, description: In a fixed design. }
                budget: { type: integer, description: In an adaptive one. }
                respondents: { type: integer, description: In a survey. }
      responses:
        "200": { $ref: "#/components/responses/Progress" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/settings:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getSettings
      summary: Read the settings (owners)
      responses:
        "200": { $ref: "#/components/responses/Settings" }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      operationId: setSettings
      summary: Change the settings that the body has (owners)
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Settings" }
      responses:
        "200": { $ref: "#/components/responses/Settings" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/payments:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getPayments
      summary: A row for each recruited participant, with their real id and their ending (owners)
      parameters: [$ref: "#/components/parameters/format"]
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/bonuses:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getBonuses
      summary: Headerless `id,amount` lines, as Prolific takes them (owners)
      parameters:
        - { name: rate, in: query, required: true, description: The bonus per task., schema: { type: number } }
        - { name: after, in: query, description: The tasks that the base pay covers., schema: { type: integer, default: 0 } }
        - { name: excluded, in: query, description: Pay those who are excluded too., schema: { type: boolean, default: true } }
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/delete:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: deleteStudy
      summary: Delete the study for good (owners)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: { type: string, description: "The study's name, to confirm." }
      responses:
        "200": { $ref: "#/components/responses/Deleted" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/scores:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getScores
      summary: A row for each item, counting every judgment acknowledged before the call
      description: |
        The columns are `item,score,stderr,rank,counting,best,worst,appearances`, or in a rating study
        `item,dimension,mean,sd,n,outliers`. Others may follow.
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/dimension"
        - $ref: "#/components/parameters/annotators"
        - $ref: "#/components/parameters/method"
        - { name: scale, in: query, description: The range of the scores., schema: { type: string, enum: [raw, 0-1, 0-100], default: raw } }
        - { name: by, in: query, description: Give the mean score for each value of this column of the item list., schema: { type: string } }
        - { name: only, in: query, description: "In a rating study, `0:noun` keeps the items that have `noun` in the first of the list's other columns.", schema: { type: array, items: { type: string } } }
        - { name: layout, in: query, description: Use the columns of Potato's score file., schema: { type: string, enum: [potato] } }
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/groups:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getGroups
      summary: The scores of each group of annotators, and whether the groups differ
      description: |
        The columns are `item,group,score,stderr`; for the test `groups,annotators,p`; for reliability
        `group,annotators,judgments,spearman,replication`; and for the differences `item,highest,lowest,gap,z`.
      parameters:
        - { name: by, in: query, required: true, description: "A question of the questionnaire, an attribute, or `batch`.", schema: { type: string } }
        - { name: show, in: query, schema: { type: string, enum: [scores, test, reliability, differences], default: scores } }
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/dimension"
        - $ref: "#/components/parameters/annotators"
        - $ref: "#/components/parameters/method"
        - { name: scale, in: query, description: The range of all groups' scores together., schema: { type: string, enum: [raw, 0-1, 0-100], default: raw } }
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/leaderboard:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getLeaderboard
      summary: The systems' scores, and which of them are separated
      description: |
        The tables of `extrema leaderboard`. The first starts with `system,score,stderr,rank,rank_low,rank_high,win_rate`,
        and that of the pairs with `first,second,difference,stderr,p,p_adjusted`. The verdict rests on its `p_sequential`,
        `separated` and `prompts_needed`.
      parameters:
        - { name: show, in: query, schema: { type: string, enum: [systems, pairs, verdict, categories, prompts, biases, paper, methods], default: systems } }
        - { name: category, in: query, description: Ranks on the prompts of one category., schema: { type: string } }
        - { name: first, in: query, description: "One system for `show=prompts`, by default the best.", schema: { type: string } }
        - { name: second, in: query, description: The other system., schema: { type: string } }
        - { name: by, in: query, description: "The item list's column of the systems, if it is not `system`.", schema: { type: string } }
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/dimension"
        - $ref: "#/components/parameters/annotators"
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/respondents:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getRespondents
      summary: A MaxDiff survey's utilities, shares, segments and TURF
      description: |
        The tables of `extrema respondents`. The columns are `annotator,item,utility,share`; for shares `item,share,stderr,low,high,utility`;
        for segments `annotator,segment,probability`; for profiles `group,respondents,item,share,stderr`; for TURF `size,items,reach,exact`;
        and for a choice `item,share,stderr,favourite_of`. `people` has a row per respondent.
      parameters:
        - { name: show, in: query, schema: { type: string, enum: [utilities, shares, people, segments, profiles, turf, choice], default: utilities } }
        - { name: segments, in: query, description: "How many segments. By default, BIC chooses.", schema: { type: integer, minimum: 1, maximum: 8 } }
        - { name: top, in: query, description: "For `turf`, how many favourites reach a respondent.", schema: { type: integer, minimum: 1 } }
        - { name: offer, in: query, description: "For `choice`, the id of each item on offer.", schema: { type: array, items: { type: string } } }
        - { name: by, in: query, description: "For `profiles`, what to group by in place of the segments.", schema: { type: string } }
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/dimension"
        - $ref: "#/components/parameters/annotators"
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/reliability:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getReliability
      summary: Split-half reliability
      description: For best-worst scaling, the columns are `spearman,spearman_sd,pearson,pearson_sd,spearman_brown,replication`.
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/dimension"
        - $ref: "#/components/parameters/annotators"
        - $ref: "#/components/parameters/method"
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/model-comparison:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getModelComparison
      summary: Each model beside the people, its picks by position, or the items on which it is furthest off
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/dimension"
        - $ref: "#/components/parameters/method"
        - { name: scale, in: query, schema: { type: string, enum: [raw, 0-1, 0-100], default: raw } }
        - { name: show, in: query, schema: { type: string, enum: [models, positions, items], default: models } }
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/judgments:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getJudgments
      summary: A row for each judgment, counted or not
      description: |
        For best-worst scaling, the columns start `Item1,…,ItemK,BestItem,WorstItem,Annotator,Dimension,Status`.
        `Status` is `counted`, `model-labelled`, `test`, `practice`, `excluded`, `surplus`, `withdrawn` or, in a survey, `unfinished`.
      parameters: [$ref: "#/components/parameters/format", $ref: "#/components/parameters/dimension", $ref: "#/components/parameters/annotators"]
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/anchors:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getAnchors
      summary: A row for each respondent and item of an anchored survey, saying whether it matters to them at all
      parameters: [$ref: "#/components/parameters/format"]
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/tuples:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getTuples
      summary: A row for each tuple of the design
      parameters: [$ref: "#/components/parameters/format"]
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/release:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getRelease
      summary: Scores, judgments under new pseudonyms and a data set card, to publish (owners)
      parameters:
        - { name: license, in: query, schema: { type: string, enum: [cc-by-4.0, cc-by-sa-4.0, cc-by-nc-4.0, cc-by-nc-sa-4.0, cc0-1.0, odc-by, mit, apache-2.0] } }
        - { name: question, in: query, description: The text of each question with choices whose answers go in., schema: { type: array, items: { type: string } } }
        - { name: model_names, in: query, description: Keep the models' names., schema: { type: boolean, default: false } }
      responses:
        "200":
          description: The release.
          content: { application/zip: { schema: { type: string, format: binary } } }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/copies:
    parameters: [$ref: "#/components/parameters/study"]
    post:
      operationId: copyStudy
      summary: Make a draft with the study's settings, practice and tests (owners)
      requestBody:
        description: Without `items`, the copy has the same.
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: { type: string, maxLength: 200 }
                items: { $ref: "#/components/schemas/Items" }
                translated: { type: boolean, default: false, description: Tests and practice take the new items with their old items' ids. }
      responses:
        "201":
          description: The draft.
          content:
            application/json:
              schema: { type: object, required: [id], properties: { id: { type: string } } }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/archive:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getArchive
      summary: The whole study, as a file that another server can open (owners)
      parameters:
        - { name: participants, in: query, description: Include recruited participants' ids and the completion codes., schema: { type: boolean, default: false } }
      responses:
        "200":
          description: The archive.
          content: { application/zip: { schema: { type: string, format: binary } } }
        default: { $ref: "#/components/responses/Refusal" }

  /task:
    get:
      operationId: getTask
      summary: Lease a task, which stays the same until it is answered or its lease ends
      security: [annotator: []]
      parameters:
        - name: count
          in: query
          description: For a model, which has no leases. `tasks` lists its oldest unanswered tasks, up to this many, to be answered in any order.
          schema: { type: integer, minimum: 1, maximum: 256 }
        - name: after
          in: query
          description: With `count`, the id of a task. Only later ones are listed, so a model can pass over those that it cannot answer.
          schema: { type: string }
      responses:
        "200": { $ref: "#/components/responses/Turn" }
        default: { $ref: "#/components/responses/Refusal" }

  /task/{task}:
    post:
      operationId: answerTask
      summary: Answer a task, and get the next after the commit
      description: Sent twice, it is stored once, so it is safe to repeat after a 503 or a lost connection.
      security: [annotator: []]
      parameters: [{ name: task, in: path, required: true, schema: { type: string } }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/Judgment"
                - type: object
                  required: [judgments]
                  properties:
                    judgments:
                      description: One for each dimension, in the study's order.
                      type: array
                      items: { $ref: "#/components/schemas/Judgment" }
      responses:
        "200": { $ref: "#/components/responses/Turn" }
        default: { $ref: "#/components/responses/Refusal" }

  /anchor:
    post:
      operationId: answerAnchor
      summary: Say which items of a survey's last question matter at all. The first answer stands.
      security: [annotator: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [matters]
              properties:
                matters: { type: array, items: { type: integer, minimum: 1 }, description: Positions from 1. }
      responses:
        "200": { $ref: "#/components/responses/Turn" }
        default: { $ref: "#/components/responses/Refusal" }

  /media/{file}:
    get:
      operationId: getMedia
      summary: An uploaded image, sound or video, at the address that a task gives
      security: [annotator: []]
      parameters: [{ name: file, in: path, required: true, schema: { type: string } }]
      responses:
        "200": { $ref: "#/components/responses/Media" }
        "206": { $ref: "#/components/responses/Media" }
        "304": { description: The file is the one that If-None-Match names. }
        default: { $ref: "#/components/responses/Refusal" }

components:
  securitySchemes:
    researcher: { type: http, scheme: bearer }
    annotator: { type: http, scheme: bearer }

  parameters:
    study: { name: study, in: path, required: true, schema: { type: string } }
    format: { name: format, in: query, schema: { type: string, enum: [csv, tsv, json, xlsx, markdown, latex], default: csv } }
    dimension:
      name: dimension
      in: query
      description: Needed where the study has several, except for judgments and a rating study's scores and reliability, which name it in each row.
      schema: { type: string }
    annotators:
      name: annotators
      in: query
      description: Whose answers to use. Results default to `people`, and the lists of judgments and annotators to `all`. Other results get a last column, `provenance`, which calls them model-labelled.
      schema: { type: string, enum: [people, models, all] }
    method:
      name: method
      in: query
      description: Scores default to bradley-terry, or to weighted in an adaptive study.
      schema: { type: string, enum: [bradley-terry, counting, plackett-luce, weighted] }

  responses:
    Refusal:
      description: |
        401 without a valid token; 403 or 404 without the right; 409 where the study's state forbids it, or a name is taken;
        413 for too large a body; 422 for a wrong or unknown field or parameter; 503 while the database is away.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: { type: string }
              field: { type: string, description: 'The JSON path of the value at fault, where one is, such as `design.tuple_size` or `items[2]`. Paths count from 0, and messages from 1.' }
    Progress:
      description: What the study asks for and has, after the change.
      content: { application/json: { schema: { $ref: "#/components/schemas/Progress" } } }
    Settings:
      description: All the settings, as in a new study's body.
      content: { application/json: { schema: { type: object } } }
    Token:
      description: Their API token and personal link, which are shown only now.
      content:
        application/json:
          schema:
            type: object
            required: [token, url]
            properties: { token: { type: string }, url: { type: string } }
    Deleted:
      description: The study is gone.
      content: { application/json: { schema: { type: object, properties: { name: { type: string } } } } }
    Table:
      description: A table in the format asked for, with every text verbatim. A missing number is empty, or null in JSON.
      content:
        text/csv: { schema: { type: string } }
        text/tab-separated-values: { schema: { type: string } }
        application/json: { schema: { type: array, items: { type: object } } }
        application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: { schema: { type: string, format: binary } }
    Media:
      description: The file, or the part that a Range header asks for.
      content: { image/*: {}, audio/*: {}, video/*: {} }
    Turn:
      description: The annotator's task, or why there is none.
      content:
        application/json:
          schema:
            type: object
            required: [task]
            properties:
              task: { $ref: "#/components/schemas/Task" }
              tasks: { type: array, items: { $ref: "#/components/schemas/Task" } }
              state:
                description: Without a task, `wait` if more may come, and `done` if none will.
                type: string
                enum: [wait, done]
              anchor:
                description: With `done`, an anchored survey's last question, until it is answered.
                type: object
                required: [question, items]
                properties:
                  question: { type: string }
                  items: { type: array, items: { $ref: "#/components/schemas/ItemView" } }

  schemas:
    Kind: { type: string, enum: [best-worst, rating], default: best-worst }
    State: { type: string, enum: [draft, open, paused, closed] }
    AnnotatorKind:
      description: A model gets each tuple once, takes no person's place, and stays out of results unless asked for.
      type: string
      enum: [person, model]
    Task:
      type: object
      nullable: true
      required: [id, items, kind, dimensions, ties, language, annotator_kind]
      properties:
        id: { type: string, description: Each annotator has ids of their own. }
        items: { type: array, items: { $ref: "#/components/schemas/ItemView" }, description: In the order in which to show them. }
        kind: { $ref: "#/components/schemas/Kind" }
        dimensions: { type: array, items: { $ref: "#/components/schemas/Dimension" } }
        ties: { type: boolean, description: Whether the items may be called equal. }
        instructions: { type: string, description: Markdown. }
        language: { type: string }
        annotator_kind: { $ref: "#/components/schemas/AnnotatorKind" }
    ItemView:
      type: object
      required: [text]
      properties:
        text: { type: string }
        context: { type: string }
        media: { type: string, description: "The address of an image, a sound or a video." }
        media_kind: { type: string, enum: [image, audio, video] }
    StateChange:
      type: object
      required: [state]
      properties: { state: { type: string, enum: [open, paused, closed] } }
    Items:
      type: array
      items:
        description: It needs `text` or `media`. Without an `id`, that is its id. Other fields become columns of the item list.
        type: object
        additionalProperties: true
        properties:
          id: { type: string }
          text: { type: string }
          prompt: { type: string, description: "With the preset `systems`, which needs it and `system`, and also reads `prompt_id` and `category`." }
          system: { type: string }
          block: { type: string, description: Items meet only those of their own block. }
          context: { type: string, description: Shown above the items. }
          media: { type: string, description: "The web address of an image, a sound or a video." }
    Who:
      type: object
      required: [annotator]
      properties: { annotator: { type: string, description: Their name in the study's tables. } }
    KnownTuple:
      type: object
      required: [items, answers]
      properties:
        items: { type: array, items: { type: string }, description: "Ids from the list, or texts of its own, which are not scored." }
        answers:
          description: The right answer on each dimension. What is left out is not checked.
          type: array
          items:
            type: object
            properties: { best: { type: string }, worst: { type: string }, low: { type: number }, high: { type: number } }
        context: { type: string }
        feedback: { type: string, description: "Markdown, shown after a practice answer." }
    NewStudy:
      type: object
      required: [name, items]
      properties:
        name: { type: string, maxLength: 200 }
        kind: { $ref: "#/components/schemas/Kind" }
        items: { $ref: "#/components/schemas/Items" }
        published:
          description: A lexicon to extend. Some of its items are added as anchors, and the new items are scored on its scale.
          type: array
          items: { type: object, required: [item, score], properties: { item: { type: string }, text: { type: string }, score: { type: number } } }
        preset:
          description: Sets the kind and the dimensions. A rating study needs this or `dimensions`. `systems` sets the design, and takes criteria as `dimensions`.
          type: string
          enum: [best-worst, survey, systems, valence-arousal, valence-arousal-dominance, likert, slider]
        design: { $ref: "#/components/schemas/Design" }
        dimensions: { type: array, minItems: 1, maxItems: 20, items: { $ref: "#/components/schemas/Dimension" } }
        settings: { $ref: "#/components/schemas/Settings" }
    Study:
      type: object
      required: [id, name, kind, state, design, dimensions, progress]
      properties:
        id: { type: string }
        name: { type: string }
        kind: { $ref: "#/components/schemas/Kind" }
        state: { $ref: "#/components/schemas/State" }
        design: { $ref: "#/components/schemas/Design" }
        dimensions: { type: array, items: { $ref: "#/components/schemas/Dimension" } }
        url: { type: string, description: The link at which annotators join. }
        progress: { $ref: "#/components/schemas/Progress" }
    Progress:
      description: Work is counted in tasks, whatever the number of dimensions.
      type: object
      required: [items, tuples, wanted, done, leased, unjudged]
      properties:
        items: { type: integer }
        tuples: { type: integer }
        wanted: { type: integer, description: What the design asks for in all. }
        done: { type: integer }
        leased: { type: integer }
        unjudged: { type: integer, description: Tuples that are neither judged nor leased. }
        respondents:
          description: Only in a survey, where `done` counts the answers of those who finished.
          type: object
          properties: { finished: { type: integer }, answering: { type: integer }, dropped_out: { type: integer } }
    Goal:
      type: object
      properties:
        reliability: { type: number, minimum: 0.1, maximum: 0.999, description: The target for the replication figure. }
        stop: { type: boolean, description: Close the study at the target. }
        hourly_pay: { type: number, minimum: 0 }
        stopped_at: { type: integer, readOnly: true, description: The number of judgments at which the study closed by itself. }
        stopped_for: { type: number, readOnly: true, description: The target at that time. }
    Outlook:
      type: object
      required: [state, goal, progress, dimensions]
      properties:
        state: { $ref: "#/components/schemas/State" }
        goal: { $ref: "#/components/schemas/Goal" }
        progress: { $ref: "#/components/schemas/Progress" }
        dimensions:
          description: Empty while a large study is first being measured.
          type: array
          items:
            type: object
            required: [name, verdict, short, judgments, annotators, replication, split_half, forecast]
            properties:
              name: { type: string }
              verdict:
                description: A survey's goes by its respondents, and is `few-people` until all have finished.
                type: string
                enum: [empty, one-annotator, early, random, out-of-reach, few-people, short-plan, undecided, on-course, unsure, reached]
              short: { type: string, nullable: true, enum: [people, judgments, tuples, null], description: What it takes more of to reach the target. }
              annotators: { type: integer, nullable: true, description: "How many the figures rest on, or null for an import that names none. Its figure cannot allow for how people differ." }
              judgments: { type: integer, description: How many the figures rest on. }
              replication: { type: number, nullable: true }
              split_half: { type: number, nullable: true }
              systems:
                description: In a comparison of systems, whose verdict is `reached` once all pairs are separated.
                type: object
                properties: { headline: { type: string }, pairs: { type: integer }, separated: { type: integer }, more_prompts: { type: integer } }
              forecast:
                description: What it takes to reach the target, or null if that is unknown or out of reach.
                type: object
                nullable: true
                properties: { more_judgments: { type: integer }, more_people: { type: integer }, hours: { type: number }, cost: { type: number } }
    Design:
      type: object
      properties:
        kind: { type: string, enum: [fixed, adaptive, survey, systems], default: fixed }
        tuple_size: { type: integer, default: 4 }
        factor: { type: number, default: 2, description: Tuples per item in a fixed design. }
        judgments_per_tuple: { type: integer, default: 10, description: "In a fixed design; in a rating study, the raters per item." }
        budget: { type: integer, description: "An adaptive study's total of judgments; by default 6 per item, or 20 with a target." }
        respondents: { type: integer, minimum: 1, maximum: 10000, description: How many are to finish a survey. }
        screens: { type: integer, maximum: 100, description: "Each respondent's, in a survey; by default enough to show each item three times, up to 30." }
        anchor: { type: boolean, default: false, description: A survey's pages end by asking which items matter at all. }
        target_reliability: { type: number, writeOnly: true, description: The study closes by itself when its replication figure gets here. }
        tuples_per_output: { type: integer, description: "With the preset `systems`, where a prompt's outputs do not fit into one tuple. It starts from 1, tuples of 5 and 3 judgments." }
        ties: { type: boolean, description: "With the preset `systems`, which allows them by default." }
        focus: { type: boolean, description: "With the preset `systems`: spend the budget on the pairs of systems that are not yet separated." }
        seed: { type: integer, minimum: 0, default: 1 }
        extends: { type: boolean, readOnly: true, description: The scores are on the scale of a published lexicon. }
        origin: { type: string, enum: [tuple-file, import], readOnly: true, description: Where tuples that were not drawn here came from. }
    Dimension:
      type: object
      required: [question]
      properties:
        name: { type: string }
        question: { type: string }
        best: { type: string, description: "The label of the best pick, or of a scale's high end." }
        worst: { type: string, description: "The label of the worst pick, or of a scale's low end." }
        scale:
          description: The whole numbers that a rating may take.
          type: object
          required: [min, max]
          properties:
            min: { type: integer }
            max: { type: integer }
            labels: { type: array, items: { type: string }, description: One for every point. }
            figure: { type: string, description: The row of pictures that illustrates the points. }
    Settings:
      description: Whatever is left out keeps its default.
      type: object
      additionalProperties: true
      properties:
        instructions: { type: string, description: Markdown. }
        consent: { type: string, description: Markdown. Annotators give consent through their personal link. }
        quota: { type: integer, default: 0, description: "The most tasks for one annotator, or 0 for no limit." }
        lease_minutes: { type: integer, default: 15 }
        language: { type: string, default: en, description: A BCP 47 tag. }
    Judgment:
      oneOf:
        - description: Positions in the task's items, from 1.
          type: object
          required: [best, worst]
          properties: { best: { type: integer, minimum: 1 }, worst: { type: integer, minimum: 1 } }
        - description: All items are the same, where the design has `ties`.
          type: object
          required: [tie]
          properties: { tie: { type: boolean, enum: [true] } }
        - type: object
          required: [rating]
          properties: { rating: { type: number } }
