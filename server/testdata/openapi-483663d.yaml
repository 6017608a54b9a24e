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
      parameters: [$ref: "#/components/parameters/format", $ref: "#/components/parameters/dimension"]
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
            schema: { type: object, required: [name], properties: { name: { type: string, maxLength: 200 } } }
      responses:
        "201":
          description: Their API token and personal link, which are shown only now.
          content:
            application/json:
              schema:
                type: object
                required: [token, url]
                properties: { token: { type: string }, url: { type: string } }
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
        - $ref: "#/components/parameters/method"
        - { name: scale, in: query, description: The range of the scores., schema: { type: string, enum: [raw, 0-1, 0-100], default: raw } }
        - { name: by, in: query, description: Give the mean score for each value of this column of the item list., schema: { type: string } }
        - { name: layout, in: query, description: Use the columns of Potato's score file., schema: { type: string, enum: [potato] } }
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Refusal" }

  /studies/{study}/reliability:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getReliability
      summary: Split-half reliability
      description: For best-worst scaling, the columns are `spearman,spearman_sd,pearson,pearson_sd,spearman_brown`.
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/dimension"
        - $ref: "#/components/parameters/method"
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
        `Status` is `counted`, `test`, `practice`, `excluded`, `surplus` or `withdrawn`.
      parameters: [$ref: "#/components/parameters/format", $ref: "#/components/parameters/dimension"]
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

  /studies/{study}/archive:
    parameters: [$ref: "#/components/parameters/study"]
    get:
      operationId: getArchive
      summary: The whole study, as a file that another server can open (owners)
      responses:
        "200":
          description: The archive. It holds the real ids of recruited participants.
          content: { application/zip: { schema: { type: string, format: binary } } }
        default: { $ref: "#/components/responses/Refusal" }

  /task:
    get:
      operationId: getTask
      summary: Lease a task, which stays the same until it is answered or its lease ends
      security: [annotator: []]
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
    format: { name: format, in: query, schema: { type: string, enum: [csv, tsv, json, xlsx], default: csv } }
    dimension:
      name: dimension
      in: query
      description: Needed where the study has several, except for judgments and a rating study's scores and reliability, which name it in each row.
      schema: { type: string }
    method:
      name: method
      in: query
      description: Scores default to bradley-terry, or to weighted in an adaptive study.
      schema: { type: string, enum: [bradley-terry, counting, plackett-luce, weighted] }

  responses:
    Refusal:
      description: |
        401 without a valid token; 403 or 404 without the right; 409 where the study's state forbids it;
        413 for too large a body; 422 for a wrong one; 503 while the database is away.
      content:
        application/json:
          schema: { type: object, required: [error], properties: { error: { type: string } } }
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
              task:
                type: object
                nullable: true
                required: [id, items]
                properties:
                  id: { type: string }
                  items:
                    type: array
                    items:
                      type: object
                      required: [text]
                      properties:
                        text: { type: string }
                        context: { type: string }
                        media: { type: string, description: "The address of an image, a sound or a video." }
              state:
                description: Without a task, `wait` if more may come, and `done` if none will.
                type: string
                enum: [wait, done]

  schemas:
    Kind: { type: string, enum: [best-worst, rating], default: best-worst }
    State: { type: string, enum: [draft, open, paused, closed] }
    StateChange:
      type: object
      required: [state]
      properties: { state: { type: string, enum: [open, paused, closed] } }
    NewStudy:
      type: object
      required: [name, items]
      properties:
        name: { type: string, maxLength: 200 }
        kind: { $ref: "#/components/schemas/Kind" }
        items:
          type: array
          items:
            description: It needs `text` or `media`. Without an `id`, that is its id. Other fields become columns of the item list.
            type: object
            additionalProperties: true
            properties:
              id: { type: string }
              text: { type: string }
              block: { type: string, description: Items meet only those of their own block. }
              context: { type: string, description: Shown above the items. }
              media: { type: string, description: "The web address of an image, a sound or a video." }
        preset:
          description: Sets the kind and the dimensions. A rating study needs this or `dimensions`.
          type: string
          enum: [best-worst, valence-arousal, valence-arousal-dominance, likert]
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
    Goal:
      type: object
      properties:
        reliability: { type: number, minimum: 0.1, maximum: 0.999, description: The target for the replication figure. }
        stop: { type: boolean, description: Close the study at the target. }
        hourly_pay: { type: number, minimum: 0 }
        stopped_at: { type: integer, readOnly: true, description: The number of judgments at which the study closed by itself. }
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
            required: [name, verdict, judgments, replication, split_half, forecast]
            properties:
              name: { type: string }
              verdict: { type: string, enum: [empty, early, random, out-of-reach, short-plan, on-course, unsure, reached] }
              judgments: { type: integer, description: How many the figures rest on. }
              replication: { type: number, nullable: true }
              split_half: { type: number, nullable: true }
              forecast:
                description: What it takes to reach the target, or null if that is unknown or out of reach.
                type: object
                nullable: true
                properties: { more_judgments: { type: integer }, hours: { type: number }, cost: { type: number } }
    Design:
      type: object
      properties:
        kind: { type: string, enum: [fixed, adaptive], default: fixed }
        tuple_size: { type: integer, default: 4 }
        factor: { type: number, default: 2, description: Tuples per item in a fixed design. }
        judgments_per_tuple: { type: integer, default: 10, description: In a fixed design. }
        budget: { type: integer, description: "An adaptive study's total of judgments; by default 6 per item, or 20 with a target." }
        target_reliability: { type: number, writeOnly: true, description: The study closes by itself when its replication figure gets here. }
        seed: { type: integer, minimum: 0, default: 1 }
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
        - type: object
          required: [rating]
          properties: { rating: { type: number } }
