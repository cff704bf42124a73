openapi: 3.1.0
info:
  title: Counterplay
  description: |-
    An opponent for tic-tac-toe, gomoku and Nim that explains its moves. Start a game, post a move, and the answer holds the AI's reply and its reason.

    Seat 0 moves first and is `x`, or black. Names and moves are read in any letter case. A JSON body is read whatever its `Content-Type`, an empty one means `{}`, and an unknown field is refused. Answers may gain fields. Every error is a problem document with a stable `code`, and changes nothing.
  license:
    name: MIT
    identifier: MIT
  version: 0.3.0
paths:
  /v1/games:
    get:
      tags:
      - apps
      summary: List an app's games
      description: A person's token lists that person's games.
      operationId: listGames
      parameters:
      - name: ref
        in: query
        description: Lists only the games of the player with this ref.
        required: false
        schema:
          type: string
      - name: game
        in: query
        required: false
        schema:
          $ref: '#/components/schemas/Name'
      - name: status
        in: query
        required: false
        schema:
          type: string
          enum:
          - active
          - finished
      - name: limit
        in: query
        description: 'The most games on a page. Default: 50.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: The `next` of the previous page.
        required: false
        schema:
          type: string
      - name: lang
        in: query
        description: 'The language of the sentences. Default: each game''s.'
        required: false
        schema:
          type: string
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      responses:
        '200':
          description: A page of them, the newest first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: a person''s token named another ref.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - apiKey: []
      - token: []
    post:
      tags:
      - games
      summary: Start a game
      description: |-
        Keep `token` from the answer, because it is not shown again. Every write needs that token, or the key of the app
        that made the game. A person's token starts games against an AI, and is all that its holder needs.
      operationId: createGame
      parameters:
      - name: Idempotency-Key
        in: header
        description: |-
          For 24 hours, repeating the request with this key gives the same game or seek, and a different request with it gets 422.
          Without an app's key or a person's token it must be a secret of at least 32 characters, such as a random UUID.
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
            examples:
              Blitz with no help:
                value:
                  allow:
                    hints: false
                    undo: false
                  clock:
                    increment_ms: 3000
                    initial_ms: 300000
                  game: gomoku
              Renju from an opening:
                value:
                  game: gomoku
                  moves:
                  - h8
                  - h9
                  options:
                    rule: renju
                  players:
                  - type: human
                  - level: 5
                    type: ai
                  seed: 7
              Tic-tac-toe:
                value:
                  game: tictactoe
              Two friends at Nim:
                value:
                  game: nim
                  options:
                    heaps:
                    - 3
                    - 4
                    - 5
                    max_take: null
                  players:
                  - type: human
                  - type: human
        required: true
      responses:
        '201':
          description: The game and its tokens.
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedGame'
              example:
                allow:
                  hints: true
                  undo: true
                board:
                  heaps:
                  - 10
                clock: null
                created_at: 2026-12-25T10:00:00Z
                draw_offer: null
                game: nim
                id: 01k9v3w7q8m2c5x0hb4ntyd6rjf1gaes
                lang: en
                last_reply: null
                legal_moves:
                - a1
                - a2
                - a3
                moves: []
                options:
                  heaps:
                  - 10
                  max_take: 3
                  min_take: 1
                  misere: true
                players:
                - type: human
                - agent: learned
                  level: 10
                  strength: 10.0
                  type: ai
                rated: false
                rating_changes: null
                rematch: null
                reply: null
                result: null
                seat_tokens:
                - the-token-of-seat-0
                - null
                seed: 7
                setup: null
                started: false
                status: active
                takeback_offer: null
                token: the-owners-token
                turn: 0
                updated_at: 2026-12-25T10:00:00Z
                version: 1
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it comes from a page on another site.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`: a player''s `model` does not exist, or a repeated request''s game was deleted.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`model_not_ready`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, or `illegal_move` or `forbidden_move` in `moves`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - apiKey: []
      - token: []
  /v1/games/{id}:
    get:
      tags:
      - games
      summary: Read a game
      description: Send the answer's `ETag` as `If-None-Match` to get 304 while nothing has changed, or as `If-Match` with a write.
      operationId: getGame
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: lang
        in: query
        description: 'The language of the sentences. Default: the game''s.'
        required: false
        schema:
          type: string
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      responses:
        '200':
          description: The game.
          headers:
            ETag:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '304':
          description: The game is as it was.
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - games
      summary: Delete a game
      operationId: deleteGame
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: An `ETag` of the game. The write is carried out only if the game is still at that version.
        required: false
        schema:
          type: string
      responses:
        '204':
          description: The game is gone.
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: only the owner may delete.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - apiKey: []
  /v1/games/{id}/moves:
    post:
      tags:
      - games
      summary: Play a move and get the reply
      description: |-
        The move and the AI's reply are stored before the answer is sent. On a clock, a move that the AI cannot answer is
        stored alone, `reply` is null, and the server plays the turn within five seconds.
      operationId: playMove
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      - name: If-Match
        in: header
        description: An `ETag` of the game. The write is carried out only if the game is still at that version.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
            examples:
              By index, safe to retry:
                value:
                  move:
                    col: 1
                    row: 1
                  version: 1
              By name:
                value:
                  move: a1
        required: true
      responses:
        '200':
          description: The game, and the AI's reply.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayedGame'
              example:
                allow:
                  hints: true
                  undo: true
                board:
                  rows:
                  - '...'
                  - .o.
                  - xxo
                clock: null
                created_at: 2026-12-25T10:00:00Z
                draw_offer: null
                game: tictactoe
                id: 01k9v3w7q8m2c5x0hb4ntyd6rjf1gaes
                lang: en
                last_reply:
                  cells:
                  - a1
                  - b1
                  move: c1
                  reason: block
                  text: Blocks x's two in a line, a1 and b1.
                  why:
                    args:
                      opponent: x
                      theirs:
                      - a1
                      - b1
                    key: tictactoe.block
                legal_moves:
                - a3
                - b3
                - c3
                - a2
                - c2
                moves:
                - a1
                - b2
                - b1
                - c1
                options: {}
                players:
                - type: human
                - agent: neural
                  level: 10
                  strength: 10.0
                  type: ai
                rated: false
                rating_changes: null
                rematch: null
                reply:
                  agent: neural
                  at:
                    col: 2
                    row: 2
                  candidates:
                  - move: c1
                    score: 0.23
                  - move: a2
                    score: -0.85
                  cells:
                  - a1
                  - b1
                  details:
                    attacking:
                    - a3
                    - a2
                    - c2
                    - c1
                    fork_risk:
                    - b3
                    - c3
                    - c2
                    forks: []
                    unacceptable:
                    - a3
                    - b3
                    - c3
                    - a2
                    - c2
                  evaluation:
                    outcome: draw
                    plies: 6
                    win_probability: 0.5
                  line:
                  - c1
                  - a3
                  - a2
                  - c2
                  - b3
                  - c3
                  move: c1
                  reason: block
                  stats:
                    depth: 1
                    nodes: 6
                    time_ms: 0.01
                  text: Blocks x's two in a line, a1 and b1.
                  why:
                    args:
                      opponent: x
                      theirs:
                      - a1
                      - b1
                    key: tictactoe.block
                result: null
                seed: 7
                setup: null
                started: true
                status: active
                takeback_offer: null
                turn: 0
                updated_at: 2026-12-25T10:00:09Z
                version: 3
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it is not this app''s.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`stale_version`, `not_your_turn` or `game_over`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`illegal_move`, `forbidden_move` (in renju) or `invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - apiKey: []
  /v1/games/{id}/ai-move:
    post:
      tags:
      - games
      summary: Have the AI move
      description: For a game between two AIs, or after a move with `reply` false.
      operationId: playAiMove
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      - name: If-Match
        in: header
        description: An `ETag` of the game. The write is carried out only if the game is still at that version.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VersionRequest'
            example: {}
        required: false
      responses:
        '200':
          description: The game, and the AI's move.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayedGame'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it is not this app''s.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`stale_version`, `not_your_turn` (a human is to move) or `game_over`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - apiKey: []
  /v1/games/{id}/undo:
    post:
      tags:
      - games
      summary: Take back a move
      description: |-
        Goes back to where a human last had the move, or one move between two AIs. This also works in a finished game. After
        a resignation or an agreed draw, only that ending is taken back. A `setup` cannot be undone.
      operationId: undo
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      - name: If-Match
        in: header
        description: An `ETag` of the game. The write is carried out only if the game is still at that version.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VersionRequest'
            example: {}
        required: false
      responses:
        '200':
          description: The game.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: only the owner may undo, if the game allows it, and not after a timeout, an abort or a rematch.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`stale_version` or `nothing_to_undo`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - apiKey: []
  /v1/games/{id}/resign:
    post:
      tags:
      - games
      summary: Resign
      operationId: resign
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      - name: If-Match
        in: header
        description: An `ETag` of the game. The write is carried out only if the game is still at that version.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeatRequest'
            example: {}
        required: false
      responses:
        '200':
          description: The finished game.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: a seat''s token resigns only that seat.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`stale_version` or `game_over`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - apiKey: []
  /v1/games/{id}/draw:
    post:
      tags:
      - games
      summary: Offer or accept a draw
      description: |-
        The offer stands as `draw_offer` until the other seat offers too, which accepts it, or moves, which declines it.
        An AI answers at once, and accepts only if its position is not the better one. In a rated game it declines.
      operationId: offerDraw
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      - name: If-Match
        in: header
        description: An `ETag` of the game. The write is carried out only if the game is still at that version.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeatRequest'
            example: {}
        required: false
      responses:
        '200':
          description: The game.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: a seat''s token speaks only for that seat.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`stale_version` or `game_over`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - apiKey: []
  /v1/games/{id}/takeback:
    post:
      tags:
      - games
      summary: Ask for or accept a takeback
      description: |-
        A seat asks to go back to before its own last move. The request shows as `takeback_offer` until the other seat
        accepts it by posting here too, or until anyone moves. An AI accepts at once.
      operationId: offerTakeback
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      - name: If-Match
        in: header
        description: An `ETag` of the game. The write is carried out only if the game is still at that version.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeatRequest'
            example: {}
        required: false
      responses:
        '200':
          description: The game.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: the game allows no undo, or a seat''s token named the other seat.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`stale_version`, `game_over` or `nothing_to_undo`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - apiKey: []
  /v1/games/{id}/abort:
    post:
      tags:
      - games
      summary: Abort a game
      description: |-
        The owner or either seat may abort a game until each seat has moved. The game then has no winner, and is left out of
        all results.
      operationId: abort
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      - name: If-Match
        in: header
        description: An `ETag` of the game. The write is carried out only if the game is still at that version.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VersionRequest'
            example: {}
        required: false
      responses:
        '200':
          description: The finished game.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it is not this app''s.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`already_started`, `stale_version` or `game_over`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - apiKey: []
  /v1/games/{id}/history:
    get:
      tags:
      - games
      summary: Read a game's history
      description: Lists each move with its seat and time. An AI's moves also have their reasons.
      operationId: getHistory
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: lang
        in: query
        description: 'The language of the sentences. Default: the game''s.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The history.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/History'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{id}/tokens:
    post:
      tags:
      - games
      summary: Replace a game's tokens
      description: Use this when a token is lost or leaked. All the old tokens stop working in this game.
      operationId: renewTokens
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: An `ETag` of the game. The write is carried out only if the game is still at that version.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EmptyRequest'
            example: {}
        required: false
      responses:
        '200':
          description: The new tokens.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tokens'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: only the owner may replace them.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - apiKey: []
  /v1/games/{id}/rematch:
    post:
      tags:
      - games
      summary: Play again
      description: |-
        Starts a game with the same settings and players. Each person's token works in the new game too. The finished game's
        `rematch` names the new one, and asking again gives that same game.
      operationId: rematch
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: |-
          For 24 hours, repeating the request with this key gives the same game or seek, and a different request with it gets 422.
          Without an app's key or a person's token it must be a secret of at least 32 characters, such as a random UUID.
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      - name: If-Match
        in: header
        description: An `ETag` of the game. The write is carried out only if the game is still at that version.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RematchRequest'
            example: {}
        required: false
      responses:
        '201':
          description: The new game.
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayedGame'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: only the owner gets a rematch of an aborted game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_active`: the game is not finished; or `stale_version`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - apiKey: []
  /v1/games/{id}/players/{seat}:
    patch:
      tags:
      - games
      summary: Change a player
      description: |-
        The player in the body takes over the seat, and the seat's old token stops working. If an AI is then to move against
        a human, it moves at once.
      operationId: changePlayer
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: seat
        in: path
        description: 0 or 1.
        required: true
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      - name: If-Match
        in: header
        description: An `ETag` of the game. The write is carried out only if the game is still at that version.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlayer'
            example:
              level: 5
              type: ai
        required: true
      responses:
        '200':
          description: The game, and the seat's new token.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReseatedGame'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: only the owner may change a player.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`, `model_not_ready` or `stale_version`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - apiKey: []
  /v1/players/{ref}:
    get:
      tags:
      - apps
      summary: Read a player's totals
      description: '`games` is empty for a player who has finished no game. A person''s token reads only its own totals.'
      operationId: getPlayer
      parameters:
      - name: ref
        in: path
        description: The app's own id for the person.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The totals.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerTotals'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: a person''s token named another ref.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - apiKey: []
      - token: []
    delete:
      tags:
      - apps
      summary: Erase a player
      description: |-
        Removes the player's tokens, seeks and ratings, and their ref and name from all the app's games. The games stay, with
        their `metadata`.
      operationId: erasePlayer
      parameters:
      - name: ref
        in: path
        description: The app's own id for the person.
        required: true
        schema:
          type: string
      responses:
        '204':
          description: No game of the app's has the ref.
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it comes from a page on another site.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - apiKey: []
  /v1/players/{ref}/tokens:
    post:
      tags:
      - people
      summary: Get a token for a person
      description: |-
        With it, the person's browser or phone plays, seeks and follows changes by itself. A person has up to 32 tokens, and
        one more takes the place of the oldest.
      operationId: issuePersonToken
      parameters:
      - name: ref
        in: path
        description: The app's own id for the person.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPersonToken'
            example: {}
        required: false
      responses:
        '201':
          description: The token.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PersonToken'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it comes from a page on another site.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - apiKey: []
    delete:
      tags:
      - people
      summary: Revoke a person's tokens
      description: They stop working at once on this replica, and within five seconds on the others.
      operationId: revokePersonTokens
      parameters:
      - name: ref
        in: path
        description: The app's own id for the person.
        required: true
        schema:
          type: string
      responses:
        '204':
          description: The person has no token.
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it comes from a page on another site.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - apiKey: []
  /v1/players:
    get:
      tags:
      - people
      summary: Read the leaderboard
      operationId: getLeaderboard
      parameters:
      - name: game
        in: query
        required: true
        schema:
          $ref: '#/components/schemas/Name'
        example: gomoku
      - name: provisional
        in: query
        description: True also lists the provisional ratings.
        required: false
        schema:
          type: boolean
      - name: limit
        in: query
        description: 'The most players on a page. Default: 50.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: The `next` of the previous page.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: A page of it, the highest rating first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - apiKey: []
      - token: []
  /v1/seeks:
    post:
      tags:
      - people
      summary: Seek a game
      description: |-
        Two people's seeks on equal terms make one game, with the seats drawn by lot. A person's new seek replaces their
        waiting one. Someone who keeps leaving games before they start waits longer to be matched.
      operationId: createSeek
      parameters:
      - name: Idempotency-Key
        in: header
        description: |-
          For 24 hours, repeating the request with this key gives the same game or seek, and a different request with it gets 422.
          Without an app's key or a person's token it must be a secret of at least 32 characters, such as a random UUID.
        required: false
        schema:
          type:
          - string
          - 'null'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSeek'
            example:
              ai_after_ms: 15000
              game: gomoku
              rated: true
              ref: user-12
        required: true
      responses:
        '201':
          description: The seek, which may be matched already.
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seek'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it comes from a page on another site.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - apiKey: []
      - token: []
  /v1/seeks/{id}:
    get:
      tags:
      - people
      summary: Wait for a seek's match
      description: Answers as soon as the seek is no longer waiting. A seek that nobody has read for a minute expires.
      operationId: getSeek
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: wait_ms
        in: query
        description: 'How long the answer may wait while there is nothing new. Default: 0.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 60000
          minimum: 0
      responses:
        '200':
          description: The seek.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seek'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - apiKey: []
      - token: []
    delete:
      tags:
      - people
      summary: Withdraw a seek
      operationId: withdrawSeek
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      responses:
        '204':
          description: The seek is gone.
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it comes from a page on another site.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`already_matched`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - apiKey: []
      - token: []
  /v1/changes:
    get:
      tags:
      - people
      summary: Follow the changes to an app's games, or a person's
      description: |-
        A reader that sends each answer's `next` as `after` sees every changed game as it now stands, across
        restarts and replicas. It may see one twice. The answer waits only while there is nothing to give.
      operationId: getChanges
      parameters:
      - name: after
        in: query
        description: The `next` of an earlier answer. Without it, the answer has no changes, and a cursor for now.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        description: 'The most changes in the answer. Default: 200.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 200
          minimum: 1
      - name: wait_ms
        in: query
        description: 'How long the answer may wait while there is nothing new. Default: 0.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 60000
          minimum: 0
      responses:
        '200':
          description: The changes, and the next cursor.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Changes'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`cursor_expired`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - apiKey: []
      - token: []
  /v1/games/{id}/events:
    get:
      tags:
      - games
      summary: Follow a game live
      description: |-
        Sends server-sent events: the game as it is now, and again after each change. Each event's id is the game's
        `version`. A reader that falls far behind skips versions. A keep-alive comment comes every 15 seconds. If the game
        is deleted, the last event is named `deleted`, and its data has only the `id`. A full server makes room for another
        client by ending the oldest stream of the client that has the most.
      operationId: followGame
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: lang
        in: query
        description: 'The language of the sentences. Default: the game''s.'
        required: false
        schema:
          type: string
      - name: Last-Event-ID
        in: header
        description: The version that the client has. If it is still the latest, it is not sent again unless a clock runs.
        required: false
        schema:
          type: string
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      responses:
        '200':
          description: The `data` of each event.
          content:
            text/event-stream:
              schema:
                $ref: '#/components/schemas/Game'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/analysis:
    post:
      tags:
      - advice
      summary: Ask for a move in any position
      description: |-
        Nothing is stored. With neither `moves` nor `board`, the position is the start.

        With `Accept: text/event-stream`, a search sends an event each time its answer improves, and the final answer as an
        event named `done`. Closing the connection stops the search. A failure after the first event is an event named
        `problem`. A search by `nodes` sends only `done`.
      operationId: analyse
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnalysisRequest'
            examples:
              A tic-tac-toe board:
                value:
                  board:
                    rows:
                    - x..
                    - .o.
                    - ..x
                  game: tictactoe
              Gomoku moves:
                value:
                  game: gomoku
                  moves:
                  - h8
                  - h9
                  - i8
                  time_ms: 100
              Nim heaps:
                value:
                  board:
                    heaps:
                    - 3
                    - 4
                    - 5
                  game: nim
                  options:
                    max_take: null
        required: true
      responses:
        '200':
          description: The decision, and the position.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
            text/event-stream:
              schema:
                $ref: '#/components/schemas/Analysis'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it comes from a page on another site.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`: `model` does not exist.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over` or `model_not_ready`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, or `illegal_move` or `forbidden_move` in `moves`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - apiKey: []
  /v1/games/{id}/hint:
    get:
      tags:
      - advice
      summary: Get a hint
      description: The move that the game's strongest agent would play for the side to move. The game is not changed.
      operationId: getHint
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: time_ms
        in: query
        description: 'The time for a search, up to the catalog''s `max_time_ms`. Default: 200.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 3600000
          minimum: 1
      - name: candidates
        in: query
        description: 'The most candidates to list. Default: 5.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 10000
          minimum: 0
      - name: multipv
        in: query
        description: How many candidates are each searched in full, and get an `evaluation` and a `line`. They share the time.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 10
          minimum: 1
      - name: lang
        in: query
        description: 'The language of the sentences. Default: the game''s.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The decision.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Decision'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: the game allows no hints.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - apiKey: []
      - token: []
  /v1/games/{id}/review:
    get:
      tags:
      - advice
      summary: Review a game
      description: 'Judges every move so far: exactly in tic-tac-toe and Nim, and in gomoku as far as the time allows.'
      operationId: getReview
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: time_ms
        in: query
        description: 'The time for the whole review, if it needs a search, up to the catalog''s `max_time_ms`. Default: 1000.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 3600000
          minimum: 1
      - name: lang
        in: query
        description: 'The language of the sentences. Default: the game''s.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The review.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: the game allows no hints, and is still active.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - apiKey: []
      - token: []
  /v1/review:
    post:
      tags:
      - advice
      summary: Review a list of moves
      description: |-
        Takes `moves`, and optionally a `board`, as an analysis does. Judges them like the moves of a stored game. Nothing
        is stored.
      operationId: reviewMoves
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewRequest'
            examples:
              Gomoku:
                value:
                  game: gomoku
                  moves:
                  - h8
                  - a1
                  - i8
                  - a3
                  time_ms: 100
              Tic-tac-toe:
                value:
                  game: tictactoe
                  moves:
                  - a1
                  - b2
                  - c3
                  - a3
        required: true
      responses:
        '200':
          description: The review.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it comes from a page on another site.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, or `illegal_move` or `forbidden_move` in `moves`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - apiKey: []
  /v1/puzzles:
    get:
      tags:
      - advice
      summary: Get a puzzle
      description: A position in which the side to move has a proven win, with its solutions. Nothing is stored.
      operationId: getPuzzle
      parameters:
      - name: game
        in: query
        required: true
        schema:
          type: string
        example: gomoku
      - name: rule
        in: query
        description: 'Gomoku''s rule. Default: `freestyle`.'
        required: false
        schema:
          type: string
      - name: difficulty
        in: query
        description: 'In gomoku and Nim, 1 is a win in 3 plies, and each step adds two. Default: 2.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 5
          minimum: 1
      - name: seed
        in: query
        description: 'A given seed always gives the same puzzle. Default: random.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 9007199254740991
          minimum: 0
      - name: lang
        in: query
        description: 'The language of `text`. Default: `en`.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The puzzle.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Puzzle'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - apiKey: []
      - token: []
  /v1/games/{id}/record:
    get:
      tags:
      - records
      summary: Download a game's record
      operationId: getRecord
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: format
        in: query
        required: false
        schema:
          type: string
          description: '`csv` holds any game; the others are for gomoku.'
          enum:
          - csv
          - sgf
          - psq
          - pos
      - name: review
        in: query
        description: |-
          With `sgf`: adds a review as comments, marks and variations. This needs the same permission as a review, and
          takes the same `time_ms` and `lang`.
        required: false
        schema:
          type: boolean
      - name: time_ms
        in: query
        description: 'The time for the whole review, if it needs a search, up to the catalog''s `max_time_ms`. Default: 1000.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 3600000
          minimum: 1
      - name: lang
        in: query
        description: 'The language of the sentences. Default: the game''s.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The file.
          content:
            text/csv:
              schema:
                type: string
            application/x-go-sgf:
              schema:
                type: string
            text/plain:
              schema:
                type: string
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: a review was asked for, and the game allows no hints.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - apiKey: []
      - token: []
  /v1/games/import:
    post:
      tags:
      - records
      summary: Import a record
      description: |-
        The body is the file, of up to 1 MiB, whatever its `Content-Type`. It may also be the one field of a
        `multipart/form-data` form, be compressed with gzip, or be a JSON string. It becomes a game between two humans.
      operationId: importGame
      parameters:
      - name: format
        in: query
        required: false
        schema:
          type: string
          description: A format that is read.
          enum:
          - csv
          - diagram
          - lib
          - link
          - playok
          - pos
          - psq
          - rec
          - rif
          - sav
          - sgf
      - name: size
        in: query
        description: The board's size, for a file that does not state it.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 22
          minimum: 5
      - name: rule
        in: query
        required: false
        schema:
          type: string
          description: A gomoku rule.
          enum:
          - freestyle
          - standard
          - renju
          - caro
          - caro6
      - name: origin
        in: query
        required: false
        schema:
          type: string
          description: A corner of the board.
          enum:
          - bottom-left
          - top-left
      - name: index
        in: query
        description: Which game to import from a file that holds several, counted from 0.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000000
          minimum: 0
      - name: Idempotency-Key
        in: header
        description: |-
          For 24 hours, repeating the request with this key gives the same game or seek, and a different request with it gets 422.
          Without an app's key or a person's token it must be a secret of at least 32 characters, such as a random UUID.
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: view
        in: query
        required: false
        schema:
          type: string
          description: '`compact` leaves out `legal_moves`, and a reply''s `candidates`, `line`, `details` and `stats`. Default: `full`.'
          enum:
          - full
          - compact
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: (;FF[4]GM[4]SZ[15];B[hh];W[hg];B[ih])
        required: true
      responses:
        '201':
          description: The game and its tokens.
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportedGame'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it comes from a page on another site.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_record`, with the place and the cause, or `invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - apiKey: []
  /v1/games/{id}/board.svg:
    get:
      tags:
      - records
      summary: Draw the board
      description: With coordinates, move numbers, the last move and the winning line.
      operationId: getBoardPicture
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: ply
        in: query
        description: 'How many moves to show. Default: all.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 10000
          minimum: 0
      - name: marks
        in: query
        description: Cells to highlight, separated by commas. In Nim, give moves.
        required: false
        schema:
          type: string
        example: a1,b2
      responses:
        '200':
          description: The picture.
          content:
            image/svg+xml:
              schema:
                type: string
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{id}/board.png:
    get:
      tags:
      - records
      summary: Draw the board for a chat
      description: The drawing of `board.svg`, as a PNG.
      operationId: getBoardImage
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: ply
        in: query
        description: 'How many moves to show. Default: all.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 10000
          minimum: 0
      - name: marks
        in: query
        description: Cells to highlight, separated by commas. In Nim, give moves.
        required: false
        schema:
          type: string
        example: a1,b2
      - name: width
        in: query
        description: 'In pixels. Default: 600.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1600
          minimum: 100
      responses:
        '200':
          description: The picture.
          content:
            image/png:
              schema:
                type: string
                format: binary
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{id}/board.txt:
    get:
      tags:
      - records
      summary: Write the board as text
      description: With coordinates, the last move and whose turn it is.
      operationId: getBoardText
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: ply
        in: query
        description: 'How many moves to show. Default: all.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 10000
          minimum: 0
      - name: marks
        in: query
        description: Cells to highlight, separated by commas. In Nim, give moves.
        required: false
        schema:
          type: string
        example: a1,b2
      - name: style
        in: query
        required: false
        schema:
          type: string
          description: '`ascii` is for a fixed-width block, and `emoji` for a plain message.'
          enum:
          - ascii
          - emoji
      responses:
        '200':
          description: The board.
          content:
            text/plain:
              schema:
                type: string
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/models:
    post:
      tags:
      - models
      summary: Train a model
      description: |-
        Send settings as JSON, or a tic-tac-toe game log of up to 256 MiB as `text/csv` or as the one field of a
        `multipart/form-data` form. A log may be compressed with gzip, and may be game records in CSV, one after another.
        Training goes on in the background. Read the model until its `status` is `ready`, and then name it as `model` in a
        game or an analysis.
      operationId: createModel
      parameters:
      - name: seed
        in: query
        description: 'The seed for training on an uploaded log. Default: 0.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 9007199254740991
          minimum: 0
      - name: targets
        in: query
        description: 'For an uploaded log. Default: `backed_up`.'
        required: false
        schema:
          type: string
          description: 'What a move is worth to the network: `backed_up` from the ends of games, or as `logged` in weights and fork marks.'
          enum:
          - backed_up
          - logged
      - name: hidden
        in: query
        description: 'For an uploaded log: the units in the hidden layer. Default: 96.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 256
          minimum: 1
      - name: passes
        in: query
        description: 'For an uploaded log: how often training goes through its positions. Default: 400.'
        required: false
        schema:
          type: integer
          format: int32
          maximum: 5000
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewModel'
            examples:
              Nim:
                value:
                  episodes: 200
                  game: nim
                  options:
                    heaps:
                    - 21
                  seed: 1
              Tic-tac-toe:
                value:
                  episodes: 1000
                  game: tictactoe
                  seed: 1
          text/csv:
            schema:
              type: string
        required: true
      responses:
        '202':
          description: The queued model and its token.
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedModel'
        '400':
          description: '`malformed_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it comes from a page on another site.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, or `invalid_record` with the line of the log that is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: '`storage_full`: the stored models have reached the server''s limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - apiKey: []
  /v1/models/import:
    post:
      tags:
      - models
      summary: Upload a model
      description: Send a file from `counterplay train --model` or from `/v1/models/{id}/file`, as it is or as the one field of a form.
      operationId: importModel
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
        required: true
      responses:
        '201':
          description: The ready model and its token.
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedModel'
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it comes from a page on another site.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`: the body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`: the file is damaged, or is no model.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: '`storage_full`: the stored models have reached the server''s limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - apiKey: []
  /v1/models/{id}:
    get:
      tags:
      - models
      summary: Read a model
      operationId: getModel
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      - name: lang
        in: query
        description: 'The language of the insight. Default: `en`.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The model, with its progress and its curve so far.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
              example:
                created_at: 2026-12-25T10:00:00Z
                curve:
                - optimal_rate: 0.43
                  step: 0
                - optimal_rate: 1.0
                  step: 20
                episodes: 20
                error: null
                game: nim
                id: 01k9v3x2d4t7bq0zme5hw8ycn1rj6fga
                imported: false
                insight:
                  losing_positions:
                  - - 1
                  - - 5
                  - - 9
                  text: To win, leave 1, 5 or 9 stones.
                  why:
                    args:
                      heaps: 1
                      leave:
                      - - 1
                      - - 5
                      - - 9
                      more: 0
                    key: insight.positions
                optimal_rate: 1.0
                options:
                  heaps:
                  - 10
                  max_take: 3
                  min_take: 1
                  misere: true
                progress: 1.0
                seed: 1
                settings:
                  discount: 0.95
                  episodes: 20
                  exploration: 0.8
                  learning_rate: 1.0
                  method: replay
                  seed: 1
                status: ready
                updated_at: 2026-12-25T10:00:01Z
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - models
      summary: Delete a model
      description: Any training of the model stops. Games that use the model can still be played.
      operationId: deleteModel
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      responses:
        '204':
          description: The model is gone.
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: it is not this app''s.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - apiKey: []
  /v1/models/{id}/file:
    get:
      tags:
      - models
      summary: Download a model
      description: The file that `counterplay train --model` writes, for `play`, `arena` and `/v1/models/import`.
      operationId: getModelFile
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The file.
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`model_not_ready`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/models/{id}/values.csv:
    get:
      tags:
      - models
      summary: Download what a model learned
      operationId: getModelValues
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The learned values.
          content:
            text/csv:
              schema:
                type: string
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`model_not_ready`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/models/{id}/log.csv:
    get:
      tags:
      - models
      summary: Download the games that a model learned from
      operationId: getModelLog
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: One row a move.
          content:
            text/csv:
              schema:
                type: string
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`model_not_ready`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/models/{id}/snapshots.csv:
    get:
      tags:
      - models
      summary: Download a Nim model's values as it learned them
      operationId: getModelSnapshots
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Every position at each step of the curve.
          content:
            text/csv:
              schema:
                type: string
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`model_not_ready`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/models/{id}/curve.svg:
    get:
      tags:
      - models
      summary: Draw a model's learning curve
      operationId: getModelCurve
      parameters:
      - name: id
        in: path
        description: From the answer that created it.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The curve so far.
          content:
            image/svg+xml:
              schema:
                type: string
        '404':
          description: '`not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/catalog:
    get:
      tags:
      - server
      summary: List the games, agents and limits
      operationId: getCatalog
      responses:
        '200':
          description: The catalog.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Catalog'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /healthz:
    get:
      tags:
      - server
      summary: Check that the server is alive
      operationId: getHealth
      responses:
        '200':
          description: It is.
          content:
            text/plain:
              schema:
                type: string
              example: |
                ok
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /readyz:
    get:
      tags:
      - server
      summary: Check that storage answers
      operationId: getReadiness
      responses:
        '200':
          description: It does.
          content:
            text/plain:
              schema:
                type: string
              example: |
                ok
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /metrics:
    get:
      tags:
      - server
      summary: Read the Prometheus metrics
      description: The key may also be sent as a bearer token.
      operationId: getMetrics
      responses:
        '200':
          description: The metrics.
          content:
            application/openmetrics-text:
              schema:
                type: string
        '401':
          description: '`unauthorized`: no token or key, or a wrong one.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy` or `storage_unavailable`.'
          headers:
            Retry-After:
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - apiKey: []
      - token: []
components:
  schemas:
    Act:
      type: object
      description: What a move does.
      required:
      - action
      - colour
      properties:
        action:
          $ref: '#/components/schemas/Action'
        colour:
          type:
          - string
          - 'null'
          description: 'The colour of the gomoku stone that the move places: `black` or `white`.'
          examples:
          - black
    Action:
      type: string
      description: The kind of a move. The moves `place2` and `offer`, played instead of choosing a colour, also count as `choose`.
      enum:
      - place
      - take
      - pass
      - choose
      - declare
      - offer
      - pick
    Agent:
      type: string
      description: The catalog describes each game's.
      enum:
      - forks
      - learned
      - neural
      - perfect
      - random
      - search
      - weights
    AgentInfo:
      type: object
      description: An agent, and which of a player's settings it takes.
      required:
      - name
      - description
      - levels
      - models
      - assist
      - weights
      - timed
      properties:
        name:
          type: string
        description:
          type: string
        levels:
          type: boolean
          description: Whether the agent plays at levels below 10.
        models:
          type: boolean
          description: Whether the agent takes a `model`.
        assist:
          type: boolean
          description: Whether the agent takes `assist`.
        weights:
          type: boolean
          description: Whether the agent takes `weights`.
        timed:
          type: boolean
          description: Whether the agent searches for `time_ms`. Other agents answer at once.
    Allow:
      type: object
      description: The help that a game's players may have. What is not allowed is answered 403. A rated game allows none.
      properties:
        hints:
          type: boolean
          description: 'Hints, reviews, and the analysis in an AI''s reply, while the game is active. Default: true.'
        undo:
          type: boolean
          description: 'Undo and takebacks. Default: true.'
      additionalProperties: false
    Analysis:
      oneOf:
      - $ref: '#/components/schemas/TicTacToeAnalysis'
      - $ref: '#/components/schemas/GomokuAnalysis'
      - $ref: '#/components/schemas/NimAnalysis'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          gomoku: '#/components/schemas/GomokuAnalysis'
          nim: '#/components/schemas/NimAnalysis'
          tictactoe: '#/components/schemas/TicTacToeAnalysis'
    AnalysisRequest:
      oneOf:
      - $ref: '#/components/schemas/TicTacToeAnalysisRequest'
      - $ref: '#/components/schemas/GomokuAnalysisRequest'
      - $ref: '#/components/schemas/NimAnalysisRequest'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          gomoku: '#/components/schemas/GomokuAnalysisRequest'
          nim: '#/components/schemas/NimAnalysisRequest'
          tictactoe: '#/components/schemas/TicTacToeAnalysisRequest'
    At:
      oneOf:
      - $ref: '#/components/schemas/Cell'
      - $ref: '#/components/schemas/Take'
      description: The move as an object.
    Candidate:
      type: object
      description: A move that the agent weighed.
      required:
      - move
      - score
      properties:
        move:
          type: string
          examples:
          - g8
        score:
          type: number
          format: double
          description: Higher is better. The scale is the agent's own and may change; from `learned` it is the learned value.
        evaluation:
          $ref: '#/components/schemas/Evaluation'
          description: For the first `multipv` candidates.
        line:
          type: array
          items:
            type: string
          description: 'For the first `multipv` candidates: the play expected, starting with this move.'
        own:
          type: integer
          format: int32
          description: 'From `weights`: the longest unbroken line of the mover''s stones next to this cell.'
          minimum: 0
        opponent:
          type: integer
          format: int32
          description: 'From `weights`: the longest unbroken line of the opponent''s stones next to this cell.'
          minimum: 0
    Catalog:
      type: object
      description: What this server offers.
      required:
      - version
      - api_key_required
      - games
      - levels
      - languages
      - limits
      properties:
        version:
          type: string
          description: The server's release.
        api_key_required:
          type: boolean
          description: Whether starting a game needs a key.
        games:
          type: array
          items:
            $ref: '#/components/schemas/GameInfo'
        levels:
          $ref: '#/components/schemas/Levels'
        languages:
          type: array
          items:
            type: string
          description: The values of `lang`, English first.
        limits:
          type: object
          description: Each limit by name. For an operator's rates and periods, 0 means none.
          additionalProperties:
            type: integer
            format: int64
            minimum: 0
          propertyNames:
            type: string
    Cell:
      type: object
      description: A cell as indexes into `board.rows`, counted from 0 at the top left.
      required:
      - row
      - col
      properties:
        row:
          type: integer
          format: int64
          minimum: 0
        col:
          type: integer
          format: int64
          minimum: 0
      additionalProperties: false
    Change:
      type: object
      description: A game that has changed, as it stands now.
      required:
      - id
      - game
      - version
      - status
      - turn
      - refs
      - result
      properties:
        id:
          type: string
        game:
          $ref: '#/components/schemas/Name'
        version:
          type: integer
          format: int64
          minimum: 0
        status:
          $ref: '#/components/schemas/ChangeStatus'
        turn:
          type:
          - integer
          - 'null'
          description: The seat to move, or null unless the game is active.
          maximum: 1
          minimum: 0
        refs:
          type: array
          items:
            type:
            - string
            - 'null'
          description: By seat. A person's token sees its own ref, and null for anyone else's.
          maxItems: 2
          minItems: 2
        result:
          oneOf:
          - $ref: '#/components/schemas/GameResult'
          - type: 'null'
    ChangeStatus:
      type: string
      enum:
      - active
      - finished
      - deleted
    Changes:
      type: object
      description: The games that have changed, the earliest change first.
      required:
      - changes
      - next
      properties:
        changes:
          type: array
          items:
            $ref: '#/components/schemas/Change'
        next:
          type: string
          description: Send this as `after` within 30 days.
    Clock:
      type: object
      description: A game's clock. It has `initial_ms` and `increment_ms`, or else `move_ms`.
      required:
      - first_move_ms
      - remaining_ms
      - running
      properties:
        initial_ms:
          type: integer
          format: int64
          minimum: 0
        increment_ms:
          type: integer
          format: int64
          minimum: 0
        move_ms:
          type: integer
          format: int64
          minimum: 0
        first_move_ms:
          type: integer
          format: int64
          description: The limit on a person's move until the game has started.
          minimum: 0
        remaining_ms:
          type: array
          items:
            type: integer
            format: int64
            minimum: 0
          description: Each seat's remaining time, as of this answer.
          maxItems: 2
          minItems: 2
        running:
          type:
          - integer
          - 'null'
          description: The seat whose time is running. Null until the game has started, after the end, and while an AI is to move.
          maximum: 1
          minimum: 0
    Code:
      type: string
      description: What went wrong, for programs to read. A code never changes its meaning.
      enum:
      - malformed_json
      - unauthorized
      - forbidden
      - not_found
      - method_not_allowed
      - request_timeout
      - stale_version
      - not_your_turn
      - game_over
      - game_active
      - already_started
      - nothing_to_undo
      - already_matched
      - cursor_expired
      - model_not_ready
      - precondition_failed
      - too_large
      - invalid_request
      - illegal_move
      - forbidden_move
      - invalid_record
      - rate_limited
      - internal
      - busy
      - storage_unavailable
      - storage_full
    Combine:
      type: string
      description: |-
        `max` takes each colour's longest line through a cell, and the greater of the two values. `sum` adds the values of
        all four lines, for both colours.
      enum:
      - max
      - sum
    CreatedGame:
      oneOf:
      - $ref: '#/components/schemas/TicTacToeCreatedGame'
      - $ref: '#/components/schemas/GomokuCreatedGame'
      - $ref: '#/components/schemas/NimCreatedGame'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          gomoku: '#/components/schemas/GomokuCreatedGame'
          nim: '#/components/schemas/NimCreatedGame'
          tictactoe: '#/components/schemas/TicTacToeCreatedGame'
    CreatedModel:
      oneOf:
      - $ref: '#/components/schemas/TicTacToeCreatedModel'
      - $ref: '#/components/schemas/NimCreatedModel'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          nim: '#/components/schemas/NimCreatedModel'
          tictactoe: '#/components/schemas/TicTacToeCreatedModel'
    CurvePoint:
      type: object
      description: How well a model played after `step` steps of its training.
      required:
      - step
      - optimal_rate
      properties:
        step:
          type: integer
          format: int64
          examples:
          - 10
          minimum: 0
        optimal_rate:
          type: number
          format: double
          examples:
          - 0.62
    Decision:
      allOf:
      - $ref: '#/components/schemas/ExplainedMove'
      - type: object
        required:
        - at
        - agent
        - evaluation
        properties:
          at:
            oneOf:
            - $ref: '#/components/schemas/At'
              description: Null for a gomoku step that is not a cell.
            - type: 'null'
          agent:
            type: string
            examples:
            - search
          evaluation:
            $ref: '#/components/schemas/Evaluation'
          candidates:
            type: array
            items:
              $ref: '#/components/schemas/Candidate'
            description: The best candidate comes first, by `score`. Below level 10 the agent may have chosen another.
          line:
            type: array
            items:
              type: string
              examples:
              - g8
            description: The play that the agent expects, starting with its move.
          details:
            type: object
            description: |-
              Named lists of the mover's moves. Tic-tac-toe has `attacking` (threatens to win next move), `forks` (makes
              two such threats), `fork_risk` (leaves the opponent a cell that would make two) and `unacceptable` (lets the
              opponent win by force). A move that wins at once is in none of them.
            additionalProperties:
              type: array
              items:
                type: string
            propertyNames:
              type: string
          stats:
            $ref: '#/components/schemas/Stats'
      description: An agent's move, why it chose it, and what else it weighed. Only `view=compact` leaves a field out.
    EmptyRequest:
      type: object
      description: No field is needed.
      additionalProperties: false
    EndReason:
      type: string
      description: |-
        How a game ended. `no_moves`, `agreement` and `passes` are draws, and `last_move` is how Nim ends. Only a game with
        a clock ends in `timeout`. An `aborted` game has no winner and is left out of all results. `recorded` is a result
        that an imported file gave with no cause.
      enum:
      - line
      - no_moves
      - last_move
      - resignation
      - timeout
      - agreement
      - passes
      - aborted
      - recorded
    Evaluation:
      type: object
      description: How the mover stands once the move is played.
      required:
      - outcome
      - plies
      - win_probability
      properties:
        outcome:
          oneOf:
          - $ref: '#/components/schemas/Outcome'
            description: Set only when proven.
          - type: 'null'
        plies:
          type:
          - integer
          - 'null'
          format: int32
          description: Both sides' moves to the end of the proof, this one included.
          minimum: 0
        win_probability:
          type:
          - number
          - 'null'
          format: double
          description: The estimated chance of winning, with a draw counted as half. Null if the agent makes no estimate.
          examples:
          - 0.41
          maximum: 1
          minimum: 0
    ExplainedMove:
      type: object
      description: A move, and why it was chosen.
      required:
      - move
      - reason
      - why
      - text
      - cells
      properties:
        move:
          type: string
          examples:
          - g8
        reason:
          $ref: '#/components/schemas/Reason'
        why:
          $ref: '#/components/schemas/Facts'
        text:
          type: string
          description: The reason in one sentence.
          examples:
          - Blocks black's open three h8, i8, j8.
        cells:
          type: array
          items:
            type: string
            examples:
            - h8
          description: The cells that the sentence is about.
    Facts:
      type: object
      description: The reason as data, from which `text` is rendered. The manual lists the keys.
      required:
      - key
      - args
      properties:
        key:
          type: string
          examples:
          - gomoku.block_three
        args:
          type: object
          additionalProperties: true
    FaultKind:
      type: string
      description: 'The first that is true of a mistake or a blunder: `missed_win` passes up a proven win; `missed_block` loses to a threat that stood on the board; `allowed_win` is any other move into a proven loss; `gave_up_ground` lowers the chance of winning.'
      enum:
      - missed_win
      - missed_block
      - allowed_win
      - gave_up_ground
    Game:
      oneOf:
      - $ref: '#/components/schemas/TicTacToeGame'
      - $ref: '#/components/schemas/GomokuGame'
      - $ref: '#/components/schemas/NimGame'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          gomoku: '#/components/schemas/GomokuGame'
          nim: '#/components/schemas/NimGame'
          tictactoe: '#/components/schemas/TicTacToeGame'
    GameInfo:
      type: object
      description: A game, with its options and agents.
      required:
      - name
      - title
      - description
      - options
      - default_agent
      - agents
      - levels
      - rating_baseline
      - record_formats
      - trainable
      properties:
        name:
          type: string
          description: The value of `game` in requests.
        title:
          type: string
        description:
          type: string
        options:
          type: array
          items:
            $ref: '#/components/schemas/OptionInfo'
        default_agent:
          type: string
        agents:
          type: array
          items:
            $ref: '#/components/schemas/AgentInfo'
          description: The default agent comes first.
        levels:
          type: array
          items:
            $ref: '#/components/schemas/LevelInfo'
          description: Levels 1 to 10 of the default agent, under the default options.
        rating_baseline:
          $ref: '#/components/schemas/RatingBaseline'
        record_formats:
          type: array
          items:
            type: string
          description: The values of `format` that its records take.
        trainable:
          type: boolean
          description: Whether `POST /v1/models` can train a model for this game.
    GamePage:
      type: object
      description: Some of an app's games, the newest first.
      required:
      - games
      - next
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/Game'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page. Null on the last.
        unreadable:
          type: array
          items:
            type: string
          description: The ids of any games on this page that are damaged, or that a newer release wrote.
    GameResult:
      type: object
      description: How a game ended.
      required:
      - winner
      - reason
      - cells
      properties:
        winner:
          type:
          - integer
          - 'null'
          description: A seat, or null in a draw.
          maximum: 1
          minimum: 0
        reason:
          $ref: '#/components/schemas/EndReason'
        cells:
          type: array
          items:
            type: string
          description: The winning line, if there is one.
    GameStatus:
      type: string
      enum:
      - active
      - finished
    GomokuAgent:
      type: string
      description: The catalog describes each.
      enum:
      - search
      - weights
      - random
    GomokuAnalysis:
      allOf:
      - $ref: '#/components/schemas/Decision'
      - type: object
        required:
        - game
        - seed
        - position
        properties:
          game:
            $ref: '#/components/schemas/GomokuName'
          seed:
            type: integer
            format: int64
            description: Send this seed again to get the same choice among equal moves.
            minimum: 0
          position:
            $ref: '#/components/schemas/GomokuPosition'
      description: A decision, and the position that it is about.
    GomokuAnalysisRequest:
      type: object
      description: A position, given as a `board`, as `moves` or as both, and the agent that is to analyse it.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/GomokuName'
        options:
          oneOf:
          - $ref: '#/components/schemas/GomokuOptions'
          - type: 'null'
        board:
          oneOf:
          - $ref: '#/components/schemas/GomokuBoard'
          - type: 'null'
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: The seat to move on `board`. With it, a gomoku board may hold any numbers of stones.
          maximum: 1
          minimum: 0
        moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/GomokuMove'
          description: The moves that have been played, from the start or from `board`.
        nodes:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            Limits a search at level 10 by nodes instead of `time_ms`, up to the catalog's `max_nodes`. The same request
            then always gets the same answer.
          maximum: 5000000
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'A given seed always gives the same choice among equal moves. Default: random, or 0 with `nodes`.'
          maximum: 9007199254740991
          minimum: 0
        candidates:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The most candidates to list. Default: 5.'
          maximum: 10000
          minimum: 0
        multipv:
          type:
          - integer
          - 'null'
          format: int32
          description: How many candidates are each searched in full, and get an `evaluation` and a `line`. They share the time.
          maximum: 10
          minimum: 1
        threads:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            Threads for a search at level 10. The search gets only idle threads, and at most the catalog's
            `limits.max_search_threads`. Default: 1.
          maximum: 1024
          minimum: 1
        lang:
          type:
          - string
          - 'null'
          description: 'The language of `text`, one of the catalog''s `languages`. Default: `en`.'
          examples:
          - en
        agent:
          oneOf:
          - $ref: '#/components/schemas/GomokuAgent'
          - type: 'null'
        level:
          type:
          - integer
          - 'null'
          format: int32
          description: From 1, which loses to a beginner, to the default 10. An agent without levels takes only 10.
          maximum: 10
          minimum: 1
        strength:
          type:
          - number
          - 'null'
          format: double
          description: 'In place of `level`: 1.0 to 10.0, in tenths.'
          maximum: 10
          minimum: 1
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The most time for each turn of a search at level 10, up to the catalog''s `max_time_ms`. Default: 200.'
          maximum: 3600000
          minimum: 1
        model:
          type:
          - string
          - 'null'
          description: The id of a trained model.
        assist:
          type:
          - boolean
          - 'null'
          description: In tic-tac-toe, false plays the bare network, which can be beaten.
        weights:
          oneOf:
          - $ref: '#/components/schemas/Weights'
          - type: 'null'
        explain:
          type:
          - boolean
          - 'null'
          description: If false, the AI gives only its move, with no reason, candidates, line or evaluation.
      additionalProperties: false
    GomokuBoard:
      type: object
      description: The stones on the grid.
      required:
      - rows
      properties:
        rows:
          type: array
          items:
            type: string
          description: 'The rows, top first: `x` is black, `o` is white and `.` is empty. `x` is seat 0 unless `colours` says otherwise.'
      additionalProperties: false
    GomokuCreatedGame:
      allOf:
      - $ref: '#/components/schemas/GomokuPlayedGame'
      - type: object
        properties:
          token:
            type: string
            description: The owner's token, which may do everything.
          seat_tokens:
            type: array
            items:
              type:
              - string
              - 'null'
            description: Each seat's token, which may move and resign for that seat, and ask for the AI's move. Null for an AI's seat.
            maxItems: 2
            minItems: 2
      description: A new game and its tokens, which are shown only here. A person's token gets none, as it has the seat already.
    GomokuGame:
      allOf:
      - $ref: '#/components/schemas/GomokuPosition'
      - type: object
        required:
        - id
        - game
        - options
        - seed
        - version
        - players
        - status
        - started
        - result
        - setup
        - moves
        - last_reply
        - clock
        - draw_offer
        - takeback_offer
        - allow
        - rated
        - rating_changes
        - lang
        - rematch
        - created_at
        - updated_at
        properties:
          id:
            type: string
            description: The game's id, which cannot be guessed. Whoever has it may read the game.
            examples:
            - 01k9v3w7q8m2c5x0hb4ntyd6rjf1gaes
          game:
            $ref: '#/components/schemas/GomokuName'
          options:
            $ref: '#/components/schemas/GomokuOptionsInForce'
          seed:
            type:
            - integer
            - 'null'
            format: int64
            description: Null while a rated game against an AI is active, since the seed gives the AI's choices away.
            examples:
            - 7
            minimum: 0
          version:
            type: integer
            format: int64
            description: Starts at 1, and grows with each change.
            examples:
            - 1
            minimum: 0
          players:
            type: array
            items:
              $ref: '#/components/schemas/Player'
            maxItems: 2
            minItems: 2
          status:
            $ref: '#/components/schemas/GameStatus'
          started:
            type: boolean
            description: Whether each seat has moved since the game was created. Until then no clock runs, and it can be aborted.
          result:
            oneOf:
            - $ref: '#/components/schemas/GameResult'
              description: Null while the game is active.
            - type: 'null'
          setup:
            oneOf:
            - $ref: '#/components/schemas/GomokuSetup'
              description: Null for a game from the usual start.
            - type: 'null'
          moves:
            type: array
            items:
              type: string
          last_reply:
            oneOf:
            - $ref: '#/components/schemas/ExplainedMove'
              description: Set when the last move was an AI's and nothing was undone since.
            - type: 'null'
          clock:
            oneOf:
            - $ref: '#/components/schemas/Clock'
            - type: 'null'
          draw_offer:
            type:
            - integer
            - 'null'
            description: The seat whose offer of a draw stands.
            maximum: 1
            minimum: 0
          takeback_offer:
            type:
            - integer
            - 'null'
            description: The seat that asks to take back its last move.
            maximum: 1
            minimum: 0
          allow:
            $ref: '#/components/schemas/Allow'
          rated:
            type: boolean
          rating_changes:
            type:
            - array
            - 'null'
            items:
              type:
              - integer
              - 'null'
              format: int32
            description: What the game did to each seat's rating, with null for an AI. Null as a whole unless the game changed ratings.
            maxItems: 2
            minItems: 2
          lang:
            type: string
            description: The language of the game's sentences, unless a query asks for another.
            examples:
            - en
          rematch:
            type:
            - string
            - 'null'
            description: The id of the game that follows this one.
          rematch_of:
            $ref: '#/components/schemas/RematchOf'
            description: Present only in a rematch.
          metadata:
            type: object
            description: Shown only to the app that made the game.
            additionalProperties: {}
            propertyNames:
              type: string
          created_at:
            type: string
            format: date-time
          updated_at:
            type: string
            format: date-time
      description: A game as it stands.
    GomokuImportedGame:
      allOf:
      - $ref: '#/components/schemas/GomokuCreatedGame'
      - type: object
        required:
        - warnings
        properties:
          warnings:
            type: array
            items:
              type: string
            description: What the import dropped or assumed.
      description: A game between two humans, read from a record.
    GomokuMove:
      oneOf:
      - type: string
      - type: integer
      - $ref: '#/components/schemas/Cell'
      description: A name such as `h8` (`a1` is the bottom left; in Nim `a3` takes three from the first heap), or an object. Tic-tac-toe also reads 1 to 9 from the top left, and Nim with one heap a count. Gomoku with an opening or passes also has the words in `legal_moves`, such as `black` and `pass`.
    GomokuName:
      type: string
      description: Which game.
      enum:
      - gomoku
    GomokuNewGame:
      type: object
      description: A game to start.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/GomokuName'
        options:
          oneOf:
          - $ref: '#/components/schemas/GomokuOptions'
          - type: 'null'
        board:
          oneOf:
          - $ref: '#/components/schemas/GomokuBoard'
          - type: 'null'
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: The seat to move on `board`. With it, a gomoku board may hold any numbers of stones.
          maximum: 1
          minimum: 0
        moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/GomokuMove'
          description: The moves that have been played, from the start or from `board`.
        players:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/GomokuNewPlayer'
          description: 'Seat 0, which moves first, and seat 1. Default: a human, then the default agent.'
          maxItems: 2
          minItems: 2
        balanced:
          type:
          - boolean
          - 'null'
          description: 'In gomoku, in place of `board`: sets up four stones, chosen by the seed, from which neither side is favoured.'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'A given seed always gives the same choices by the AI. Default: random.'
          maximum: 9007199254740991
          minimum: 0
        reply:
          type:
          - boolean
          - 'null'
          description: Unless this is false, an AI that is to move against a human moves at once.
        lang:
          type:
          - string
          - 'null'
          description: 'The language of the game''s sentences, one of the catalog''s `languages`. Default: `en`.'
          examples:
          - en
        clock:
          oneOf:
          - $ref: '#/components/schemas/NewClock'
          - type: 'null'
        allow:
          oneOf:
          - $ref: '#/components/schemas/Allow'
          - type: 'null'
        rated:
          type:
          - boolean
          - 'null'
          description: Whether the result changes the people's ratings. Each human then needs a `ref`, and the game allows no help.
        metadata:
          type:
          - object
          - 'null'
          description: An app's own JSON object, of up to 2 KiB. This needs an app's key, and only that app can see it.
          additionalProperties: {}
          propertyNames:
            type: string
      additionalProperties: false
    GomokuNewPlayer:
      type: object
      description: Who takes a seat. A human has only `type`, `name` and `ref`.
      required:
      - type
      properties:
        type:
          $ref: '#/components/schemas/PlayerType'
        name:
          type:
          - string
          - 'null'
          description: A name that is shown to everyone, and written to records.
          maxLength: 64
        ref:
          type:
          - string
          - 'null'
          description: An app's own id for a person. This needs an app's key, and only that app can see it.
          maxLength: 128
          minLength: 1
        adaptive:
          type:
          - boolean
          - 'null'
          description: True chooses `strength` from the recent results of the other seat's `ref`, aiming at an even score.
        agent:
          oneOf:
          - $ref: '#/components/schemas/GomokuAgent'
          - type: 'null'
        level:
          type:
          - integer
          - 'null'
          format: int32
          description: From 1, which loses to a beginner, to the default 10. An agent without levels takes only 10.
          maximum: 10
          minimum: 1
        strength:
          type:
          - number
          - 'null'
          format: double
          description: 'In place of `level`: 1.0 to 10.0, in tenths.'
          maximum: 10
          minimum: 1
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The most time for each turn of a search at level 10, up to the catalog''s `max_time_ms`. Default: 200.'
          maximum: 3600000
          minimum: 1
        model:
          type:
          - string
          - 'null'
          description: The id of a trained model.
        assist:
          type:
          - boolean
          - 'null'
          description: In tic-tac-toe, false plays the bare network, which can be beaten.
        weights:
          oneOf:
          - $ref: '#/components/schemas/Weights'
          - type: 'null'
        explain:
          type:
          - boolean
          - 'null'
          description: If false, the AI gives only its move, with no reason, candidates, line or evaluation.
      additionalProperties: false
    GomokuNewSeek:
      type: object
      description: The game that a person wants.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/GomokuName'
        options:
          oneOf:
          - $ref: '#/components/schemas/GomokuOptions'
          - type: 'null'
        balanced:
          type:
          - boolean
          - 'null'
          description: 'In gomoku: starts from four stones that favour neither side.'
        clock:
          oneOf:
          - $ref: '#/components/schemas/NewClock'
            description: Here `first_move_ms` is 30 seconds by default.
          - type: 'null'
        rated:
          type:
          - boolean
          - 'null'
        ai_after_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: 'If nobody is found in this time, an adaptive AI plays. Default: never.'
          maximum: 31536000000
          minimum: 0
        ref:
          type:
          - string
          - 'null'
          description: Who seeks. An app must give this, and a person's token need not.
          maxLength: 128
          minLength: 1
        name:
          type:
          - string
          - 'null'
          description: The name in the game. A person's token uses its own.
          maxLength: 64
      additionalProperties: false
    GomokuOptions:
      type: object
      description: The board, the rule and the opening.
      properties:
        size:
          type: integer
          format: int32
          description: 'Cells along a side. Default: `15`.'
          maximum: 22
          minimum: 5
        rule:
          type: string
          description: 'Five or more in a line win in freestyle, and exactly five in standard. In renju black needs exactly five, and may not make an overline, two fours or two threes. In caro exactly five win, unless opposing stones stand at both ends; in caro6 so do six or more. Default: `"freestyle"`.'
          enum:
          - freestyle
          - standard
          - renju
          - caro
          - caro6
        opening:
          type: string
          description: 'A protocol that places the first stones and settles who holds black. `pro` and `long_pro` need an odd size, and `taraguchi10` and `soosyrv8` renju on 15×15. Default: `"none"`.'
          enum:
          - none
          - pro
          - long_pro
          - swap1
          - swap
          - swap2
          - taraguchi10
          - soosyrv8
        passes:
          type: boolean
          description: |-
            Allows the move `pass`, once there are three stones and any opening is over. Two passes in a row draw the game.
            Under `taraguchi10` and `soosyrv8` passes are allowed unless this is false. Default: `false`.
      additionalProperties: false
    GomokuOptionsInForce:
      type: object
      description: The board, the rule and the opening.
      required:
      - size
      - rule
      - opening
      - passes
      properties:
        size:
          type: integer
          format: int32
          description: 'Cells along a side. Default: `15`.'
          maximum: 22
          minimum: 5
        rule:
          type: string
          description: 'Five or more in a line win in freestyle, and exactly five in standard. In renju black needs exactly five, and may not make an overline, two fours or two threes. In caro exactly five win, unless opposing stones stand at both ends; in caro6 so do six or more. Default: `"freestyle"`.'
          enum:
          - freestyle
          - standard
          - renju
          - caro
          - caro6
        opening:
          type: string
          description: 'A protocol that places the first stones and settles who holds black. `pro` and `long_pro` need an odd size, and `taraguchi10` and `soosyrv8` renju on 15×15. Default: `"none"`.'
          enum:
          - none
          - pro
          - long_pro
          - swap1
          - swap
          - swap2
          - taraguchi10
          - soosyrv8
        passes:
          type: boolean
          description: |-
            Allows the move `pass`, once there are three stones and any opening is over. Two passes in a row draw the game.
            Under `taraguchi10` and `soosyrv8` passes are allowed unless this is false. Default: `false`.
      additionalProperties: false
    GomokuPlayedGame:
      allOf:
      - $ref: '#/components/schemas/GomokuGame'
      - type: object
        required:
        - reply
        properties:
          reply:
            oneOf:
            - $ref: '#/components/schemas/Decision'
              description: The AI's last decision, or null if it made none. On a clock, the server plays a turn that is left waiting.
            - type: 'null'
          replies:
            type: array
            items:
              $ref: '#/components/schemas/Decision'
            description: Each of the AI's decisions, in a game with an opening protocol. There, one turn may hold several steps.
      description: A game, and what the AI has just done in it.
    GomokuPosition:
      type: object
      description: A board, and what may be played on it.
      required:
      - turn
      - board
      properties:
        turn:
          type:
          - integer
          - 'null'
          description: The seat to move, or null once the game is over.
          maximum: 1
          minimum: 0
        board:
          $ref: '#/components/schemas/GomokuBoard'
        legal_moves:
          type: array
          items:
            type: string
          description: |-
            In reading order from the top left; in Nim, by heap and then by count. Empty once the game is over.
            Only `view=compact` leaves it out.
        forbidden:
          type: array
          items:
            type: string
          description: 'In renju only: black''s forbidden cells. Empty unless black is to move.'
        phase:
          $ref: '#/components/schemas/Phase'
          description: 'Under a gomoku opening protocol only: what kind of step is expected.'
        colours:
          type: array
          items:
            type: string
          description: 'With `phase`: the colour that each seat holds for now.'
          maxItems: 2
          minItems: 2
        offers:
          type: array
          items:
            type: string
          description: 'With `phase`: the fifth stones on offer, until one is picked.'
    GomokuPuzzle:
      type: object
      description: |-
        A position in which the side to move wins in `plies`, and no sooner. To play it, start a game with its `game`,
        `options`, `board` and `turn`.
      required:
      - game
      - options
      - board
      - turn
      - difficulty
      - seed
      - plies
      - solutions
      - line
      - why
      - text
      properties:
        game:
          $ref: '#/components/schemas/GomokuName'
        options:
          $ref: '#/components/schemas/GomokuOptionsInForce'
        board:
          $ref: '#/components/schemas/GomokuBoard'
        turn:
          type: integer
          description: The seat to move.
          maximum: 1
          minimum: 0
        difficulty:
          type: integer
          format: int32
          minimum: 0
        seed:
          type: integer
          format: int64
          minimum: 0
        plies:
          type: integer
          format: int32
          description: Both sides' moves, to the end of the game.
          minimum: 0
        solutions:
          type: array
          items:
            type: string
          description: Every first move that wins in `plies`. In gomoku from 7 plies on, only wins by continuous threats are counted.
        line:
          type: array
          items:
            type: string
          description: The first solution against the longest defence.
        why:
          $ref: '#/components/schemas/Facts'
        text:
          type: string
          description: Why the first solution wins. This gives the answer away.
    GomokuReseatedGame:
      allOf:
      - $ref: '#/components/schemas/GomokuPlayedGame'
      - type: object
        required:
        - seat_tokens
        properties:
          seat_tokens:
            type: array
            items:
              type:
              - string
              - 'null'
            description: The new player's token, if a human has the seat. Null for the other seat, whose token stays as it was.
            maxItems: 2
            minItems: 2
      description: A game with a new player in one seat.
    GomokuReviewRequest:
      type: object
      description: A game, as `moves` from the start or from a `board`.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/GomokuName'
        options:
          oneOf:
          - $ref: '#/components/schemas/GomokuOptions'
          - type: 'null'
        board:
          oneOf:
          - $ref: '#/components/schemas/GomokuBoard'
          - type: 'null'
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: The seat to move on `board`. With it, a gomoku board may hold any numbers of stones.
          maximum: 1
          minimum: 0
        moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/GomokuMove'
          description: The moves that have been played, from the start or from `board`.
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The time for the whole review, if it needs a search, up to the catalog''s `max_time_ms`. Default: 1000.'
          maximum: 3600000
          minimum: 1
        lang:
          type:
          - string
          - 'null'
          description: 'The language of the sentences, one of the catalog''s `languages`. Default: `en`.'
          examples:
          - en
      additionalProperties: false
    GomokuSetup:
      type: object
      description: The composed position that a game starts from. Undo stops there.
      required:
      - board
      - turn
      properties:
        board:
          $ref: '#/components/schemas/GomokuBoard'
        turn:
          type: integer
          description: The seat that moves first from this position.
          maximum: 1
          minimum: 0
    History:
      type: object
      description: What was done in a game, in order.
      required:
      - moves
      properties:
        moves:
          type: array
          items:
            $ref: '#/components/schemas/PlayedMove'
          description: One for each of the game's `moves`.
    ImportedGame:
      oneOf:
      - $ref: '#/components/schemas/TicTacToeImportedGame'
      - $ref: '#/components/schemas/GomokuImportedGame'
      - $ref: '#/components/schemas/NimImportedGame'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          gomoku: '#/components/schemas/GomokuImportedGame'
          nim: '#/components/schemas/NimImportedGame'
          tictactoe: '#/components/schemas/TicTacToeImportedGame'
    Insight:
      type: object
      description: What a Nim model found, read from its learned values alone.
      required:
      - losing_positions
      - why
      - text
      properties:
        losing_positions:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
              minimum: 0
          description: The positions that the model believes are lost for the side to move, each as a list of heaps.
        why:
          $ref: '#/components/schemas/Facts'
          description: The facts behind `text`, as data. For an insight that was stored as text alone, they hold that text.
        text:
          type: string
    Judgement:
      type: string
      description: A `mistake` has a `loss` of 0.15 or more. A `blunder` is a fault that also changes the likely result. `lost` is any move in a position that is proven lost, except a missed block.
      enum:
      - best
      - good
      - mistake
      - blunder
      - lost
    Leaderboard:
      type: object
      description: Some of an app's rated players, the highest first.
      required:
      - players
      - next
      properties:
        players:
          type: array
          items:
            $ref: '#/components/schemas/RankedPlayer'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page. Null on the last.
    LevelInfo:
      type: object
      description: A level, with its measured strength.
      required:
      - level
      - name
      - rating
      properties:
        level:
          type: integer
          format: int32
          minimum: 0
        name:
          type: string
        rating:
          type: integer
          format: int32
          description: The Elo rating, from matches against the level below. Ratings of different games cannot be compared.
    Levels:
      type: object
      description: The range of `level`.
      required:
      - minimum
      - maximum
      - default
      properties:
        minimum:
          type: integer
          format: int32
          minimum: 0
        maximum:
          type: integer
          format: int32
          minimum: 0
        default:
          type: integer
          format: int32
          minimum: 0
    Model:
      oneOf:
      - $ref: '#/components/schemas/TicTacToeModel'
      - $ref: '#/components/schemas/NimModel'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          nim: '#/components/schemas/NimModel'
          tictactoe: '#/components/schemas/TicTacToeModel'
    ModelSettings:
      type: object
      description: The fields of the request that trained the model, with defaults filled in. Fields of other games are absent.
      required:
      - episodes
      - seed
      properties:
        targets:
          type: string
          description: 'What a move is worth to the network: `backed_up` from the ends of games, or as `logged` in weights and fork marks.'
          enum:
          - backed_up
          - logged
        hidden:
          type: integer
          format: int32
          minimum: 0
        passes:
          type: integer
          format: int32
          minimum: 0
        method:
          type: string
          description: 'How Nim is learned: by quick `replay`, or by `plain` one-step Q-learning with random exploration.'
          enum:
          - replay
          - plain
        learning_rate:
          type: number
          format: double
        discount:
          type: number
          format: double
        exploration:
          type: number
          format: double
        episodes:
          type: integer
          format: int64
          minimum: 0
        seed:
          type: integer
          format: int64
          minimum: 0
    Move:
      oneOf:
      - type: string
      - type: integer
      - $ref: '#/components/schemas/Cell'
      - $ref: '#/components/schemas/Take'
      description: A name such as `h8` (`a1` is the bottom left; in Nim `a3` takes three from the first heap), or an object. Tic-tac-toe also reads 1 to 9 from the top left, and Nim with one heap a count. Gomoku with an opening or passes also has the words in `legal_moves`, such as `black` and `pass`.
    MoveRequest:
      type: object
      description: A human's move.
      required:
      - move
      properties:
        move:
          $ref: '#/components/schemas/Move'
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Write only if the game is at this version, so that a retry never plays twice.
          maximum: 9007199254740991
          minimum: 0
        reply:
          type:
          - boolean
          - 'null'
          description: Unless this is false, an AI opponent replies in the same answer.
      additionalProperties: false
    Name:
      type: string
      description: Which game.
      enum:
      - tictactoe
      - gomoku
      - nim
    NewClock:
      type: object
      description: Give either `initial_ms`, with an optional `increment_ms`, or `move_ms`. The clock runs once each seat has moved.
      properties:
        initial_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: Each seat's time for the whole game.
          maximum: 31536000000
          minimum: 1
        increment_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Time added to a seat''s clock after each of its turns. Default: 0.'
          maximum: 31536000000
          minimum: 0
        move_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: A limit on each move.
          maximum: 31536000000
          minimum: 1
        first_move_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            The limit on a person's move until each seat has moved. If it passes, the game is aborted. Default: a day, or
            `move_ms` if that is longer.
          maximum: 31536000000
          minimum: 1
      additionalProperties: false
    NewGame:
      oneOf:
      - $ref: '#/components/schemas/TicTacToeNewGame'
      - $ref: '#/components/schemas/GomokuNewGame'
      - $ref: '#/components/schemas/NimNewGame'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          gomoku: '#/components/schemas/GomokuNewGame'
          nim: '#/components/schemas/NimNewGame'
          tictactoe: '#/components/schemas/TicTacToeNewGame'
    NewModel:
      oneOf:
      - $ref: '#/components/schemas/TicTacToeNewModel'
      - $ref: '#/components/schemas/NimNewModel'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          nim: '#/components/schemas/NimNewModel'
          tictactoe: '#/components/schemas/TicTacToeNewModel'
    NewPersonToken:
      type: object
      description: Who a token is for, and for how long.
      properties:
        name:
          type:
          - string
          - 'null'
          description: The name that others see in the person's games and on the leaderboard.
          maxLength: 64
        ttl_s:
          type:
          - integer
          - 'null'
          format: int32
          description: 'How many seconds the token lasts. Default: a day.'
          maximum: 2592000
          minimum: 1
      additionalProperties: false
    NewPlayer:
      type: object
      description: Who takes a seat. A human has only `type`, `name` and `ref`.
      required:
      - type
      properties:
        type:
          $ref: '#/components/schemas/PlayerType'
        name:
          type:
          - string
          - 'null'
          description: A name that is shown to everyone, and written to records.
          maxLength: 64
        ref:
          type:
          - string
          - 'null'
          description: An app's own id for a person. This needs an app's key, and only that app can see it.
          maxLength: 128
          minLength: 1
        adaptive:
          type:
          - boolean
          - 'null'
          description: True chooses `strength` from the recent results of the other seat's `ref`, aiming at an even score.
        agent:
          oneOf:
          - $ref: '#/components/schemas/Agent'
          - type: 'null'
        level:
          type:
          - integer
          - 'null'
          format: int32
          description: From 1, which loses to a beginner, to the default 10. An agent without levels takes only 10.
          maximum: 10
          minimum: 1
        strength:
          type:
          - number
          - 'null'
          format: double
          description: 'In place of `level`: 1.0 to 10.0, in tenths.'
          maximum: 10
          minimum: 1
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The most time for each turn of a search at level 10, up to the catalog''s `max_time_ms`. Default: 200.'
          maximum: 3600000
          minimum: 1
        model:
          type:
          - string
          - 'null'
          description: The id of a trained model.
        assist:
          type:
          - boolean
          - 'null'
          description: In tic-tac-toe, false plays the bare network, which can be beaten.
        weights:
          oneOf:
          - $ref: '#/components/schemas/Weights'
          - type: 'null'
        explain:
          type:
          - boolean
          - 'null'
          description: If false, the AI gives only its move, with no reason, candidates, line or evaluation.
      additionalProperties: false
    NewSeek:
      oneOf:
      - $ref: '#/components/schemas/TicTacToeNewSeek'
      - $ref: '#/components/schemas/GomokuNewSeek'
      - $ref: '#/components/schemas/NimNewSeek'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          gomoku: '#/components/schemas/GomokuNewSeek'
          nim: '#/components/schemas/NimNewSeek'
          tictactoe: '#/components/schemas/TicTacToeNewSeek'
    NimAgent:
      type: string
      description: The catalog describes each.
      enum:
      - learned
      - perfect
      - random
    NimAnalysis:
      allOf:
      - $ref: '#/components/schemas/Decision'
      - type: object
        required:
        - game
        - seed
        - position
        properties:
          game:
            $ref: '#/components/schemas/NimName'
          seed:
            type: integer
            format: int64
            description: Send this seed again to get the same choice among equal moves.
            minimum: 0
          position:
            $ref: '#/components/schemas/NimPosition'
      description: A decision, and the position that it is about.
    NimAnalysisRequest:
      type: object
      description: A position, given as a `board`, as `moves` or as both, and the agent that is to analyse it.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/NimName'
        options:
          oneOf:
          - $ref: '#/components/schemas/NimOptions'
          - type: 'null'
        board:
          oneOf:
          - $ref: '#/components/schemas/NimBoard'
          - type: 'null'
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: The seat to move on `board`. With it, a gomoku board may hold any numbers of stones.
          maximum: 1
          minimum: 0
        moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/NimMove'
          description: The moves that have been played, from the start or from `board`.
        nodes:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            Limits a search at level 10 by nodes instead of `time_ms`, up to the catalog's `max_nodes`. The same request
            then always gets the same answer.
          maximum: 5000000
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'A given seed always gives the same choice among equal moves. Default: random, or 0 with `nodes`.'
          maximum: 9007199254740991
          minimum: 0
        candidates:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The most candidates to list. Default: 5.'
          maximum: 10000
          minimum: 0
        multipv:
          type:
          - integer
          - 'null'
          format: int32
          description: How many candidates are each searched in full, and get an `evaluation` and a `line`. They share the time.
          maximum: 10
          minimum: 1
        threads:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            Threads for a search at level 10. The search gets only idle threads, and at most the catalog's
            `limits.max_search_threads`. Default: 1.
          maximum: 1024
          minimum: 1
        lang:
          type:
          - string
          - 'null'
          description: 'The language of `text`, one of the catalog''s `languages`. Default: `en`.'
          examples:
          - en
        agent:
          oneOf:
          - $ref: '#/components/schemas/NimAgent'
          - type: 'null'
        level:
          type:
          - integer
          - 'null'
          format: int32
          description: From 1, which loses to a beginner, to the default 10. An agent without levels takes only 10.
          maximum: 10
          minimum: 1
        strength:
          type:
          - number
          - 'null'
          format: double
          description: 'In place of `level`: 1.0 to 10.0, in tenths.'
          maximum: 10
          minimum: 1
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The most time for each turn of a search at level 10, up to the catalog''s `max_time_ms`. Default: 200.'
          maximum: 3600000
          minimum: 1
        model:
          type:
          - string
          - 'null'
          description: The id of a trained model.
        assist:
          type:
          - boolean
          - 'null'
          description: In tic-tac-toe, false plays the bare network, which can be beaten.
        weights:
          oneOf:
          - $ref: '#/components/schemas/Weights'
          - type: 'null'
        explain:
          type:
          - boolean
          - 'null'
          description: If false, the AI gives only its move, with no reason, candidates, line or evaluation.
      additionalProperties: false
    NimBoard:
      type: object
      description: The stones that are left.
      required:
      - heaps
      properties:
        heaps:
          type: array
          items:
            type: integer
            format: int32
            examples:
            - 7
            maximum: 1000
            minimum: 0
          maxItems: 10
          minItems: 1
      additionalProperties: false
    NimCreatedGame:
      allOf:
      - $ref: '#/components/schemas/NimPlayedGame'
      - type: object
        properties:
          token:
            type: string
            description: The owner's token, which may do everything.
          seat_tokens:
            type: array
            items:
              type:
              - string
              - 'null'
            description: Each seat's token, which may move and resign for that seat, and ask for the AI's move. Null for an AI's seat.
            maxItems: 2
            minItems: 2
      description: A new game and its tokens, which are shown only here. A person's token gets none, as it has the seat already.
    NimCreatedModel:
      allOf:
      - $ref: '#/components/schemas/NimModel'
      - type: object
        required:
        - token
        properties:
          token:
            type: string
            description: The token that may delete the model.
      description: A new model and its token, which is shown only here.
    NimGame:
      allOf:
      - $ref: '#/components/schemas/NimPosition'
      - type: object
        required:
        - id
        - game
        - options
        - seed
        - version
        - players
        - status
        - started
        - result
        - setup
        - moves
        - last_reply
        - clock
        - draw_offer
        - takeback_offer
        - allow
        - rated
        - rating_changes
        - lang
        - rematch
        - created_at
        - updated_at
        properties:
          id:
            type: string
            description: The game's id, which cannot be guessed. Whoever has it may read the game.
            examples:
            - 01k9v3w7q8m2c5x0hb4ntyd6rjf1gaes
          game:
            $ref: '#/components/schemas/NimName'
          options:
            $ref: '#/components/schemas/NimOptionsInForce'
          seed:
            type:
            - integer
            - 'null'
            format: int64
            description: Null while a rated game against an AI is active, since the seed gives the AI's choices away.
            examples:
            - 7
            minimum: 0
          version:
            type: integer
            format: int64
            description: Starts at 1, and grows with each change.
            examples:
            - 1
            minimum: 0
          players:
            type: array
            items:
              $ref: '#/components/schemas/Player'
            maxItems: 2
            minItems: 2
          status:
            $ref: '#/components/schemas/GameStatus'
          started:
            type: boolean
            description: Whether each seat has moved since the game was created. Until then no clock runs, and it can be aborted.
          result:
            oneOf:
            - $ref: '#/components/schemas/GameResult'
              description: Null while the game is active.
            - type: 'null'
          setup:
            oneOf:
            - $ref: '#/components/schemas/NimSetup'
              description: Null for a game from the usual start.
            - type: 'null'
          moves:
            type: array
            items:
              type: string
          last_reply:
            oneOf:
            - $ref: '#/components/schemas/ExplainedMove'
              description: Set when the last move was an AI's and nothing was undone since.
            - type: 'null'
          clock:
            oneOf:
            - $ref: '#/components/schemas/Clock'
            - type: 'null'
          draw_offer:
            type:
            - integer
            - 'null'
            description: The seat whose offer of a draw stands.
            maximum: 1
            minimum: 0
          takeback_offer:
            type:
            - integer
            - 'null'
            description: The seat that asks to take back its last move.
            maximum: 1
            minimum: 0
          allow:
            $ref: '#/components/schemas/Allow'
          rated:
            type: boolean
          rating_changes:
            type:
            - array
            - 'null'
            items:
              type:
              - integer
              - 'null'
              format: int32
            description: What the game did to each seat's rating, with null for an AI. Null as a whole unless the game changed ratings.
            maxItems: 2
            minItems: 2
          lang:
            type: string
            description: The language of the game's sentences, unless a query asks for another.
            examples:
            - en
          rematch:
            type:
            - string
            - 'null'
            description: The id of the game that follows this one.
          rematch_of:
            $ref: '#/components/schemas/RematchOf'
            description: Present only in a rematch.
          metadata:
            type: object
            description: Shown only to the app that made the game.
            additionalProperties: {}
            propertyNames:
              type: string
          created_at:
            type: string
            format: date-time
          updated_at:
            type: string
            format: date-time
      description: A game as it stands.
    NimImportedGame:
      allOf:
      - $ref: '#/components/schemas/NimCreatedGame'
      - type: object
        required:
        - warnings
        properties:
          warnings:
            type: array
            items:
              type: string
            description: What the import dropped or assumed.
      description: A game between two humans, read from a record.
    NimModel:
      type: object
      description: A model, and how far its training has come.
      required:
      - id
      - game
      - options
      - seed
      - episodes
      - settings
      - imported
      - status
      - error
      - progress
      - optimal_rate
      - curve
      - insight
      - created_at
      - updated_at
      properties:
        id:
          type: string
          description: The value of `model` in games and analysis.
          examples:
          - 01k9v3x2d4t7bq0zme5hw8ycn1rj6fga
        game:
          $ref: '#/components/schemas/NimName'
        options:
          $ref: '#/components/schemas/NimOptionsInForce'
        seed:
          type: integer
          format: int64
          minimum: 0
        episodes:
          type: integer
          format: int64
          description: How many games the model learns from. This and `seed` are 0 for an imported file that does not state them.
          examples:
          - 200
          minimum: 0
        settings:
          oneOf:
          - $ref: '#/components/schemas/ModelSettings'
            description: The settings that the model was trained with. Null for an imported file that does not state them.
          - type: 'null'
        imported:
          type: boolean
          description: Whether the model was imported from a file. Such a model has no log, and its curve is one point.
        status:
          $ref: '#/components/schemas/TrainingStatus'
        error:
          type:
          - string
          - 'null'
          description: Why the training failed.
        progress:
          type: number
          format: double
          maximum: 1
          minimum: 0
        optimal_rate:
          type:
          - number
          - 'null'
          format: double
          description: |-
            The share of positions in which the model's unaided first choice is a best move. Tic-tac-toe counts its 4,520
            unfinished positions, and Nim the positions that can be won. Null until it is first measured.
          maximum: 1
          minimum: 0
        curve:
          type: array
          items:
            $ref: '#/components/schemas/CurvePoint'
          description: '`optimal_rate` as training went on.'
        insight:
          oneOf:
          - $ref: '#/components/schemas/Insight'
            description: Set for a Nim model that is ready.
          - type: 'null'
        created_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
    NimMove:
      oneOf:
      - type: string
      - type: integer
      - $ref: '#/components/schemas/Take'
      description: A name such as `h8` (`a1` is the bottom left; in Nim `a3` takes three from the first heap), or an object. Tic-tac-toe also reads 1 to 9 from the top left, and Nim with one heap a count. Gomoku with an opening or passes also has the words in `legal_moves`, such as `black` and `pass`.
    NimName:
      type: string
      description: Which game.
      enum:
      - nim
    NimNewGame:
      type: object
      description: A game to start.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/NimName'
        options:
          oneOf:
          - $ref: '#/components/schemas/NimOptions'
          - type: 'null'
        board:
          oneOf:
          - $ref: '#/components/schemas/NimBoard'
          - type: 'null'
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: The seat to move on `board`. With it, a gomoku board may hold any numbers of stones.
          maximum: 1
          minimum: 0
        moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/NimMove'
          description: The moves that have been played, from the start or from `board`.
        players:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/NimNewPlayer'
          description: 'Seat 0, which moves first, and seat 1. Default: a human, then the default agent.'
          maxItems: 2
          minItems: 2
        balanced:
          type:
          - boolean
          - 'null'
          description: 'In gomoku, in place of `board`: sets up four stones, chosen by the seed, from which neither side is favoured.'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'A given seed always gives the same choices by the AI. Default: random.'
          maximum: 9007199254740991
          minimum: 0
        reply:
          type:
          - boolean
          - 'null'
          description: Unless this is false, an AI that is to move against a human moves at once.
        lang:
          type:
          - string
          - 'null'
          description: 'The language of the game''s sentences, one of the catalog''s `languages`. Default: `en`.'
          examples:
          - en
        clock:
          oneOf:
          - $ref: '#/components/schemas/NewClock'
          - type: 'null'
        allow:
          oneOf:
          - $ref: '#/components/schemas/Allow'
          - type: 'null'
        rated:
          type:
          - boolean
          - 'null'
          description: Whether the result changes the people's ratings. Each human then needs a `ref`, and the game allows no help.
        metadata:
          type:
          - object
          - 'null'
          description: An app's own JSON object, of up to 2 KiB. This needs an app's key, and only that app can see it.
          additionalProperties: {}
          propertyNames:
            type: string
      additionalProperties: false
    NimNewModel:
      type: object
      description: Q-learning by self-play.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/NimName'
        options:
          oneOf:
          - $ref: '#/components/schemas/NimOptions'
          - type: 'null'
        method:
          oneOf:
          - type: string
            description: 'How Nim is learned: by quick `replay`, or by `plain` one-step Q-learning with random exploration.'
            enum:
            - replay
            - plain
          - type: 'null'
          description: 'Default: `replay`.'
        episodes:
          type:
          - integer
          - 'null'
          format: int32
          description: How many games to play. Long games allow fewer, and a refusal says how many.
          maximum: 1000000
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'A given seed always gives the same model. Default: 0.'
          maximum: 9007199254740991
          minimum: 0
        learning_rate:
          type:
          - number
          - 'null'
          format: double
          description: 'How far a value moves towards each new estimate. Default: 1, or 0.5 with `plain`.'
          maximum: 1
          exclusiveMinimum: 0
        discount:
          type:
          - number
          - 'null'
          format: double
          description: 'The factor that discounts a result for each move that it lies further off. Default: 0.95.'
          maximum: 1
          minimum: 0
        exploration:
          type:
          - number
          - 'null'
          format: double
          description: 'The chance of exploring instead of playing the best move. Default: 0.8.'
          maximum: 1
          minimum: 0
      additionalProperties: false
    NimNewPlayer:
      type: object
      description: Who takes a seat. A human has only `type`, `name` and `ref`.
      required:
      - type
      properties:
        type:
          $ref: '#/components/schemas/PlayerType'
        name:
          type:
          - string
          - 'null'
          description: A name that is shown to everyone, and written to records.
          maxLength: 64
        ref:
          type:
          - string
          - 'null'
          description: An app's own id for a person. This needs an app's key, and only that app can see it.
          maxLength: 128
          minLength: 1
        adaptive:
          type:
          - boolean
          - 'null'
          description: True chooses `strength` from the recent results of the other seat's `ref`, aiming at an even score.
        agent:
          oneOf:
          - $ref: '#/components/schemas/NimAgent'
          - type: 'null'
        level:
          type:
          - integer
          - 'null'
          format: int32
          description: From 1, which loses to a beginner, to the default 10. An agent without levels takes only 10.
          maximum: 10
          minimum: 1
        strength:
          type:
          - number
          - 'null'
          format: double
          description: 'In place of `level`: 1.0 to 10.0, in tenths.'
          maximum: 10
          minimum: 1
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The most time for each turn of a search at level 10, up to the catalog''s `max_time_ms`. Default: 200.'
          maximum: 3600000
          minimum: 1
        model:
          type:
          - string
          - 'null'
          description: The id of a trained model.
        assist:
          type:
          - boolean
          - 'null'
          description: In tic-tac-toe, false plays the bare network, which can be beaten.
        weights:
          oneOf:
          - $ref: '#/components/schemas/Weights'
          - type: 'null'
        explain:
          type:
          - boolean
          - 'null'
          description: If false, the AI gives only its move, with no reason, candidates, line or evaluation.
      additionalProperties: false
    NimNewSeek:
      type: object
      description: The game that a person wants.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/NimName'
        options:
          oneOf:
          - $ref: '#/components/schemas/NimOptions'
          - type: 'null'
        balanced:
          type:
          - boolean
          - 'null'
          description: 'In gomoku: starts from four stones that favour neither side.'
        clock:
          oneOf:
          - $ref: '#/components/schemas/NewClock'
            description: Here `first_move_ms` is 30 seconds by default.
          - type: 'null'
        rated:
          type:
          - boolean
          - 'null'
        ai_after_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: 'If nobody is found in this time, an adaptive AI plays. Default: never.'
          maximum: 31536000000
          minimum: 0
        ref:
          type:
          - string
          - 'null'
          description: Who seeks. An app must give this, and a person's token need not.
          maxLength: 128
          minLength: 1
        name:
          type:
          - string
          - 'null'
          description: The name in the game. A person's token uses its own.
          maxLength: 64
      additionalProperties: false
    NimOptions:
      type: object
      description: The heaps and the rules.
      properties:
        heaps:
          type: array
          items:
            type: integer
            format: int32
            maximum: 1000
            minimum: 1
          description: 'The stones in each heap at the start. Default: `[10]`.'
          maxItems: 10
          minItems: 1
        min_take:
          type: integer
          format: int32
          description: 'The fewest stones that a move takes. Default: `1`.'
          maximum: 1000
          minimum: 1
        max_take:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The most stones that a move takes, or null for no limit. Default: `3`.'
          minimum: 1
        misere:
          type: boolean
          description: 'Whether the player who moves last loses. Default: `true`.'
      additionalProperties: false
    NimOptionsInForce:
      type: object
      description: The heaps and the rules.
      required:
      - heaps
      - min_take
      - max_take
      - misere
      properties:
        heaps:
          type: array
          items:
            type: integer
            format: int32
            maximum: 1000
            minimum: 1
          description: 'The stones in each heap at the start. Default: `[10]`.'
          maxItems: 10
          minItems: 1
        min_take:
          type: integer
          format: int32
          description: 'The fewest stones that a move takes. Default: `1`.'
          maximum: 1000
          minimum: 1
        max_take:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The most stones that a move takes, or null for no limit. Default: `3`.'
          minimum: 1
        misere:
          type: boolean
          description: 'Whether the player who moves last loses. Default: `true`.'
      additionalProperties: false
    NimPlayedGame:
      allOf:
      - $ref: '#/components/schemas/NimGame'
      - type: object
        required:
        - reply
        properties:
          reply:
            oneOf:
            - $ref: '#/components/schemas/Decision'
              description: The AI's last decision, or null if it made none. On a clock, the server plays a turn that is left waiting.
            - type: 'null'
          replies:
            type: array
            items:
              $ref: '#/components/schemas/Decision'
            description: Each of the AI's decisions, in a game with an opening protocol. There, one turn may hold several steps.
      description: A game, and what the AI has just done in it.
    NimPosition:
      type: object
      description: A board, and what may be played on it.
      required:
      - turn
      - board
      properties:
        turn:
          type:
          - integer
          - 'null'
          description: The seat to move, or null once the game is over.
          maximum: 1
          minimum: 0
        board:
          $ref: '#/components/schemas/NimBoard'
        legal_moves:
          type: array
          items:
            type: string
          description: |-
            In reading order from the top left; in Nim, by heap and then by count. Empty once the game is over.
            Only `view=compact` leaves it out.
        forbidden:
          type: array
          items:
            type: string
          description: 'In renju only: black''s forbidden cells. Empty unless black is to move.'
        phase:
          $ref: '#/components/schemas/Phase'
          description: 'Under a gomoku opening protocol only: what kind of step is expected.'
        colours:
          type: array
          items:
            type: string
          description: 'With `phase`: the colour that each seat holds for now.'
          maxItems: 2
          minItems: 2
        offers:
          type: array
          items:
            type: string
          description: 'With `phase`: the fifth stones on offer, until one is picked.'
    NimPuzzle:
      type: object
      description: |-
        A position in which the side to move wins in `plies`, and no sooner. To play it, start a game with its `game`,
        `options`, `board` and `turn`.
      required:
      - game
      - options
      - board
      - turn
      - difficulty
      - seed
      - plies
      - solutions
      - line
      - why
      - text
      properties:
        game:
          $ref: '#/components/schemas/NimName'
        options:
          $ref: '#/components/schemas/NimOptionsInForce'
        board:
          $ref: '#/components/schemas/NimBoard'
        turn:
          type: integer
          description: The seat to move.
          maximum: 1
          minimum: 0
        difficulty:
          type: integer
          format: int32
          minimum: 0
        seed:
          type: integer
          format: int64
          minimum: 0
        plies:
          type: integer
          format: int32
          description: Both sides' moves, to the end of the game.
          minimum: 0
        solutions:
          type: array
          items:
            type: string
          description: Every first move that wins in `plies`. In gomoku from 7 plies on, only wins by continuous threats are counted.
        line:
          type: array
          items:
            type: string
          description: The first solution against the longest defence.
        why:
          $ref: '#/components/schemas/Facts'
        text:
          type: string
          description: Why the first solution wins. This gives the answer away.
    NimReseatedGame:
      allOf:
      - $ref: '#/components/schemas/NimPlayedGame'
      - type: object
        required:
        - seat_tokens
        properties:
          seat_tokens:
            type: array
            items:
              type:
              - string
              - 'null'
            description: The new player's token, if a human has the seat. Null for the other seat, whose token stays as it was.
            maxItems: 2
            minItems: 2
      description: A game with a new player in one seat.
    NimReviewRequest:
      type: object
      description: A game, as `moves` from the start or from a `board`.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/NimName'
        options:
          oneOf:
          - $ref: '#/components/schemas/NimOptions'
          - type: 'null'
        board:
          oneOf:
          - $ref: '#/components/schemas/NimBoard'
          - type: 'null'
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: The seat to move on `board`. With it, a gomoku board may hold any numbers of stones.
          maximum: 1
          minimum: 0
        moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/NimMove'
          description: The moves that have been played, from the start or from `board`.
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The time for the whole review, if it needs a search, up to the catalog''s `max_time_ms`. Default: 1000.'
          maximum: 3600000
          minimum: 1
        lang:
          type:
          - string
          - 'null'
          description: 'The language of the sentences, one of the catalog''s `languages`. Default: `en`.'
          examples:
          - en
      additionalProperties: false
    NimSetup:
      type: object
      description: The composed position that a game starts from. Undo stops there.
      required:
      - board
      - turn
      properties:
        board:
          $ref: '#/components/schemas/NimBoard'
        turn:
          type: integer
          description: The seat that moves first from this position.
          maximum: 1
          minimum: 0
    OptionInfo:
      type: object
      description: One of a game's options.
      required:
      - name
      - type
      - description
      - default
      - nullable
      properties:
        name:
          type: string
        type:
          type: string
          description: '`integer`, `boolean`, `string` or `integer_list`.'
        description:
          type: string
        default: {}
        nullable:
          type: boolean
          description: Whether it may be null.
        minimum:
          type:
          - integer
          - 'null'
          format: int64
          description: The least value of the number, or of each number in the list.
          minimum: 0
        maximum:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        max_items:
          type:
          - integer
          - 'null'
          format: int64
          description: The most items in the list.
          minimum: 0
        values:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The strings to choose from.
    Outcome:
      type: string
      description: The result for the mover under best play.
      enum:
      - win
      - draw
      - loss
    PersonToken:
      type: object
      description: A person's token, which is shown only here.
      required:
      - token
      - expires_at
      properties:
        token:
          type: string
        expires_at:
          type: string
          format: date-time
    Phase:
      type: string
      description: '`place` is one of the opening''s stones, and `play` follows the opening.'
      enum:
      - place
      - choose
      - declare
      - offer
      - pick
      - play
    PlayedGame:
      oneOf:
      - $ref: '#/components/schemas/TicTacToePlayedGame'
      - $ref: '#/components/schemas/GomokuPlayedGame'
      - $ref: '#/components/schemas/NimPlayedGame'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          gomoku: '#/components/schemas/GomokuPlayedGame'
          nim: '#/components/schemas/NimPlayedGame'
          tictactoe: '#/components/schemas/TicTacToePlayedGame'
    PlayedMove:
      allOf:
      - $ref: '#/components/schemas/Act'
      - type: object
        required:
        - ply
        - move
        - seat
        - at
        - why
        - text
        properties:
          ply:
            type: integer
            description: The index in the game's `moves`.
            minimum: 0
          move:
            type: string
            examples:
            - h8
          seat:
            type: integer
            maximum: 1
            minimum: 0
          at:
            type:
            - string
            - 'null'
            format: date-time
            description: Null for a move that was imported, or stored without its time.
          why:
            oneOf:
            - $ref: '#/components/schemas/Facts'
            - type: 'null'
          text:
            type:
            - string
            - 'null'
            description: An AI's reason in one sentence.
    Player:
      type: object
      description: Who has a seat. A human has only `type`, `name` and `ref`.
      required:
      - type
      properties:
        type:
          $ref: '#/components/schemas/PlayerType'
        name:
          type: string
        ref:
          type:
          - string
          - 'null'
          description: Shown only to the app that made the game. A person's token sees its own, and null for anyone else's.
        agent:
          type: string
        level:
          type: integer
          format: int32
          minimum: 0
        strength:
          type: number
          format: double
          description: The level to one decimal place, for an agent that has levels. `level` is its whole part.
        adaptive:
          type: boolean
          description: Present, and true, for an AI that adapts its strength to its opponent.
        time_ms:
          type: integer
          format: int64
          minimum: 0
        model:
          type: string
        assist:
          type: boolean
        weights:
          $ref: '#/components/schemas/Weights'
        explain:
          type: boolean
          description: Present, and false, for an AI that does not explain its moves.
    PlayerTotals:
      type: object
      description: How one of an app's players has done.
      required:
      - ref
      - games
      properties:
        ref:
          type: string
        games:
          type: object
          description: The totals by the game's name. A game is listed once the player has finished one.
          additionalProperties:
            $ref: '#/components/schemas/Totals'
          propertyNames:
            type: string
    PlayerType:
      type: string
      enum:
      - human
      - ai
    Problem:
      type: object
      description: Why a request was refused (RFC 9457). A refused request changes nothing.
      required:
      - status
      - title
      - code
      - detail
      properties:
        status:
          type: integer
          format: int32
          examples:
          - 422
          minimum: 0
        title:
          type: string
          description: The name of the HTTP status.
          examples:
          - Unprocessable Entity
        code:
          $ref: '#/components/schemas/Code'
        detail:
          type: string
          description: The cause and the fix, for people.
          examples:
          - b2 is taken; choose an empty cell
        game:
          $ref: '#/components/schemas/Game'
          description: 'With `stale_version` and `precondition_failed`: the game as it is now.'
        deleted:
          type: boolean
          description: 'With `not_found`: true if the game was deleted in the last 30 days.'
    Puzzle:
      oneOf:
      - $ref: '#/components/schemas/TicTacToePuzzle'
      - $ref: '#/components/schemas/GomokuPuzzle'
      - $ref: '#/components/schemas/NimPuzzle'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          gomoku: '#/components/schemas/GomokuPuzzle'
          nim: '#/components/schemas/NimPuzzle'
          tictactoe: '#/components/schemas/TicTacToePuzzle'
    RankedPlayer:
      type: object
      required:
      - rank
      - name
      - ref
      - rating
      - deviation
      - provisional
      properties:
        rank:
          type: integer
          format: int64
          description: The place in this list, from 1.
        name:
          type:
          - string
          - 'null'
        ref:
          type:
          - string
          - 'null'
          description: A person's token sees its own, and null for anyone else's.
        rating:
          type: integer
          format: int32
        deviation:
          type: integer
          format: int32
        provisional:
          type: boolean
    RatingBaseline:
      type: object
      description: The agent that a game's ratings are anchored to.
      required:
      - agent
      - rating
      properties:
        agent:
          type: string
        rating:
          type: integer
          format: int32
    Reason:
      type: string
      description: 'The first that is true of the move: `win` ends the game as a win; `block` stops a win next move, or an open three; `fork` makes two threats; `forced_win` is proven to win; `block_fork` stops a fork; `attack` must be answered; `learned`, `positional` and `random` say how it was chosen.'
      enum:
      - win
      - block
      - fork
      - forced_win
      - block_fork
      - attack
      - learned
      - positional
      - random
    RematchOf:
      type: object
      description: The game that a rematch follows.
      required:
      - id
      - swapped
      properties:
        id:
          type: string
        swapped:
          type: boolean
          description: Whether the players have exchanged seats since.
    RematchRequest:
      type: object
      description: How to play again.
      properties:
        swap:
          type:
          - boolean
          - 'null'
          description: Unless this is false, the players exchange seats.
      additionalProperties: false
    ReseatedGame:
      oneOf:
      - $ref: '#/components/schemas/TicTacToeReseatedGame'
      - $ref: '#/components/schemas/GomokuReseatedGame'
      - $ref: '#/components/schemas/NimReseatedGame'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          gomoku: '#/components/schemas/GomokuReseatedGame'
          nim: '#/components/schemas/NimReseatedGame'
          tictactoe: '#/components/schemas/TicTacToeReseatedGame'
    Review:
      type: object
      description: A verdict on every move of a game.
      required:
      - moves
      - decisive_ply
      - accuracy
      - summary
      properties:
        moves:
          type: array
          items:
            $ref: '#/components/schemas/ReviewedMove'
        decisive_ply:
          type:
          - integer
          - 'null'
          description: The mistake or blunder that cost the loser the game.
          minimum: 0
        accuracy:
          type: array
          items:
            type:
            - number
            - 'null'
            format: double
          description: Each seat's accuracy, from 0 to 100. Moves judged `lost` do not count. Null for a seat with no move that counts.
          maxItems: 2
          minItems: 2
        summary:
          type: array
          items:
            $ref: '#/components/schemas/Summary'
          description: By seat.
          maxItems: 2
          minItems: 2
        shortened:
          type: boolean
          description: Present when load cut the thinking short. Only such a review can differ from another of the same game.
    ReviewRequest:
      oneOf:
      - $ref: '#/components/schemas/TicTacToeReviewRequest'
      - $ref: '#/components/schemas/GomokuReviewRequest'
      - $ref: '#/components/schemas/NimReviewRequest'
      description: One for each game, told apart by `game`.
      discriminator:
        propertyName: game
        mapping:
          gomoku: '#/components/schemas/GomokuReviewRequest'
          nim: '#/components/schemas/NimReviewRequest'
          tictactoe: '#/components/schemas/TicTacToeReviewRequest'
    ReviewedMove:
      type: object
      required:
      - ply
      - move
      - seat
      - judgement
      - loss
      - win_probability
      - outcome
      - kind
      - better
      - better_line
      - line
      - cells
      - why
      - text
      properties:
        ply:
          type: integer
          description: The index in the game's `moves`.
          minimum: 0
        move:
          type: string
          examples:
          - b2
        seat:
          type: integer
          maximum: 1
          minimum: 0
        judgement:
          $ref: '#/components/schemas/Judgement'
        loss:
          type: number
          format: double
          description: How much worse the move is than the best one.
          examples:
          - 0.12
          maximum: 1
          minimum: 0
        win_probability:
          type: number
          format: double
          description: The mover's chance of winning after the move, with a draw counted as half.
          examples:
          - 0.41
          maximum: 1
          minimum: 0
        outcome:
          oneOf:
          - $ref: '#/components/schemas/Outcome'
            description: The mover's outcome after the move. Set only when proven.
          - type: 'null'
        kind:
          oneOf:
          - $ref: '#/components/schemas/FaultKind'
            description: Set for every mistake and blunder.
          - type: 'null'
        better:
          type:
          - string
          - 'null'
          description: A better move, named for every mistake and blunder.
        better_line:
          type: array
          items:
            type: string
          description: The play that was open to the mover, starting with `better`. Empty without a `kind`.
        line:
          type: array
          items:
            type: string
          description: |-
            How the move is punished, starting with the opponent's answer. Empty without a `kind`, or if the move ended the
            game.
        cells:
          type: array
          items:
            type: string
          description: The cells that the sentence is about.
        why:
          $ref: '#/components/schemas/Facts'
        text:
          type: string
    SeatRequest:
      type: object
      description: Who resigns, or makes an offer.
      properties:
        seat:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            Default: the seat of the token. With the owner's token it is the only human, or the seat to move between two
            AIs. Between two people the owner must name a seat.
          maximum: 1
          minimum: 0
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Write only if the game is at this version.
          maximum: 9007199254740991
          minimum: 0
      additionalProperties: false
    Seek:
      type: object
      description: A person's wait for a game.
      required:
      - id
      - status
      - game_id
      properties:
        id:
          type: string
        status:
          $ref: '#/components/schemas/SeekStatus'
        game_id:
          type:
          - string
          - 'null'
          description: The game, once the seek is matched.
    SeekStatus:
      type: string
      description: A seek is `expired` if nobody read it for a minute, or if a newer one replaced it.
      enum:
      - waiting
      - matched
      - expired
    Stats:
      type: object
      description: The work behind a decision.
      required:
      - time_ms
      - nodes
      - depth
      properties:
        time_ms:
          type: number
          format: double
          description: Time spent thinking, without any wait in the queue.
          examples:
          - 198.4
        nodes:
          type: integer
          format: int64
          minimum: 0
        depth:
          type: integer
          format: int32
          minimum: 0
        threads:
          type: integer
          description: How many threads the search was given, if more than one.
          minimum: 0
        shortened:
          type: boolean
          description: Present, and true, when load on the server cut the thinking short.
    Summary:
      type: object
      description: How many of a seat's moves got each judgement.
      required:
      - best
      - good
      - mistake
      - blunder
      - lost
      properties:
        best:
          type: integer
          format: int32
          minimum: 0
        good:
          type: integer
          format: int32
          minimum: 0
        mistake:
          type: integer
          format: int32
          minimum: 0
        blunder:
          type: integer
          format: int32
          minimum: 0
        lost:
          type: integer
          format: int32
          minimum: 0
    Take:
      type: object
      description: A Nim move.
      required:
      - heap
      - take
      properties:
        heap:
          type: integer
          format: int64
          description: The index in `board.heaps`.
          minimum: 0
        take:
          type: integer
          format: int64
          description: How many stones.
          minimum: 1
      additionalProperties: false
    TicTacToeAgent:
      type: string
      description: The catalog describes each.
      enum:
      - neural
      - forks
      - perfect
      - random
    TicTacToeAnalysis:
      allOf:
      - $ref: '#/components/schemas/Decision'
      - type: object
        required:
        - game
        - seed
        - position
        properties:
          game:
            $ref: '#/components/schemas/TicTacToeName'
          seed:
            type: integer
            format: int64
            description: Send this seed again to get the same choice among equal moves.
            minimum: 0
          position:
            $ref: '#/components/schemas/TicTacToePosition'
      description: A decision, and the position that it is about.
    TicTacToeAnalysisRequest:
      type: object
      description: A position, given as a `board`, as `moves` or as both, and the agent that is to analyse it.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/TicTacToeName'
        options:
          oneOf:
          - $ref: '#/components/schemas/TicTacToeOptions'
          - type: 'null'
        board:
          oneOf:
          - $ref: '#/components/schemas/TicTacToeBoard'
          - type: 'null'
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: The seat to move on `board`. With it, a gomoku board may hold any numbers of stones.
          maximum: 1
          minimum: 0
        moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/TicTacToeMove'
          description: The moves that have been played, from the start or from `board`.
        nodes:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            Limits a search at level 10 by nodes instead of `time_ms`, up to the catalog's `max_nodes`. The same request
            then always gets the same answer.
          maximum: 5000000
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'A given seed always gives the same choice among equal moves. Default: random, or 0 with `nodes`.'
          maximum: 9007199254740991
          minimum: 0
        candidates:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The most candidates to list. Default: 5.'
          maximum: 10000
          minimum: 0
        multipv:
          type:
          - integer
          - 'null'
          format: int32
          description: How many candidates are each searched in full, and get an `evaluation` and a `line`. They share the time.
          maximum: 10
          minimum: 1
        threads:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            Threads for a search at level 10. The search gets only idle threads, and at most the catalog's
            `limits.max_search_threads`. Default: 1.
          maximum: 1024
          minimum: 1
        lang:
          type:
          - string
          - 'null'
          description: 'The language of `text`, one of the catalog''s `languages`. Default: `en`.'
          examples:
          - en
        agent:
          oneOf:
          - $ref: '#/components/schemas/TicTacToeAgent'
          - type: 'null'
        level:
          type:
          - integer
          - 'null'
          format: int32
          description: From 1, which loses to a beginner, to the default 10. An agent without levels takes only 10.
          maximum: 10
          minimum: 1
        strength:
          type:
          - number
          - 'null'
          format: double
          description: 'In place of `level`: 1.0 to 10.0, in tenths.'
          maximum: 10
          minimum: 1
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The most time for each turn of a search at level 10, up to the catalog''s `max_time_ms`. Default: 200.'
          maximum: 3600000
          minimum: 1
        model:
          type:
          - string
          - 'null'
          description: The id of a trained model.
        assist:
          type:
          - boolean
          - 'null'
          description: In tic-tac-toe, false plays the bare network, which can be beaten.
        weights:
          oneOf:
          - $ref: '#/components/schemas/Weights'
          - type: 'null'
        explain:
          type:
          - boolean
          - 'null'
          description: If false, the AI gives only its move, with no reason, candidates, line or evaluation.
      additionalProperties: false
    TicTacToeBoard:
      type: object
      description: The stones on the grid.
      required:
      - rows
      properties:
        rows:
          type: array
          items:
            type: string
          description: 'The rows, top first: `x` is black, `o` is white and `.` is empty. `x` is seat 0 unless `colours` says otherwise.'
      additionalProperties: false
    TicTacToeCreatedGame:
      allOf:
      - $ref: '#/components/schemas/TicTacToePlayedGame'
      - type: object
        properties:
          token:
            type: string
            description: The owner's token, which may do everything.
          seat_tokens:
            type: array
            items:
              type:
              - string
              - 'null'
            description: Each seat's token, which may move and resign for that seat, and ask for the AI's move. Null for an AI's seat.
            maxItems: 2
            minItems: 2
      description: A new game and its tokens, which are shown only here. A person's token gets none, as it has the seat already.
    TicTacToeCreatedModel:
      allOf:
      - $ref: '#/components/schemas/TicTacToeModel'
      - type: object
        required:
        - token
        properties:
          token:
            type: string
            description: The token that may delete the model.
      description: A new model and its token, which is shown only here.
    TicTacToeGame:
      allOf:
      - $ref: '#/components/schemas/TicTacToePosition'
      - type: object
        required:
        - id
        - game
        - options
        - seed
        - version
        - players
        - status
        - started
        - result
        - setup
        - moves
        - last_reply
        - clock
        - draw_offer
        - takeback_offer
        - allow
        - rated
        - rating_changes
        - lang
        - rematch
        - created_at
        - updated_at
        properties:
          id:
            type: string
            description: The game's id, which cannot be guessed. Whoever has it may read the game.
            examples:
            - 01k9v3w7q8m2c5x0hb4ntyd6rjf1gaes
          game:
            $ref: '#/components/schemas/TicTacToeName'
          options:
            $ref: '#/components/schemas/TicTacToeOptionsInForce'
          seed:
            type:
            - integer
            - 'null'
            format: int64
            description: Null while a rated game against an AI is active, since the seed gives the AI's choices away.
            examples:
            - 7
            minimum: 0
          version:
            type: integer
            format: int64
            description: Starts at 1, and grows with each change.
            examples:
            - 1
            minimum: 0
          players:
            type: array
            items:
              $ref: '#/components/schemas/Player'
            maxItems: 2
            minItems: 2
          status:
            $ref: '#/components/schemas/GameStatus'
          started:
            type: boolean
            description: Whether each seat has moved since the game was created. Until then no clock runs, and it can be aborted.
          result:
            oneOf:
            - $ref: '#/components/schemas/GameResult'
              description: Null while the game is active.
            - type: 'null'
          setup:
            oneOf:
            - $ref: '#/components/schemas/TicTacToeSetup'
              description: Null for a game from the usual start.
            - type: 'null'
          moves:
            type: array
            items:
              type: string
          last_reply:
            oneOf:
            - $ref: '#/components/schemas/ExplainedMove'
              description: Set when the last move was an AI's and nothing was undone since.
            - type: 'null'
          clock:
            oneOf:
            - $ref: '#/components/schemas/Clock'
            - type: 'null'
          draw_offer:
            type:
            - integer
            - 'null'
            description: The seat whose offer of a draw stands.
            maximum: 1
            minimum: 0
          takeback_offer:
            type:
            - integer
            - 'null'
            description: The seat that asks to take back its last move.
            maximum: 1
            minimum: 0
          allow:
            $ref: '#/components/schemas/Allow'
          rated:
            type: boolean
          rating_changes:
            type:
            - array
            - 'null'
            items:
              type:
              - integer
              - 'null'
              format: int32
            description: What the game did to each seat's rating, with null for an AI. Null as a whole unless the game changed ratings.
            maxItems: 2
            minItems: 2
          lang:
            type: string
            description: The language of the game's sentences, unless a query asks for another.
            examples:
            - en
          rematch:
            type:
            - string
            - 'null'
            description: The id of the game that follows this one.
          rematch_of:
            $ref: '#/components/schemas/RematchOf'
            description: Present only in a rematch.
          metadata:
            type: object
            description: Shown only to the app that made the game.
            additionalProperties: {}
            propertyNames:
              type: string
          created_at:
            type: string
            format: date-time
          updated_at:
            type: string
            format: date-time
      description: A game as it stands.
    TicTacToeImportedGame:
      allOf:
      - $ref: '#/components/schemas/TicTacToeCreatedGame'
      - type: object
        required:
        - warnings
        properties:
          warnings:
            type: array
            items:
              type: string
            description: What the import dropped or assumed.
      description: A game between two humans, read from a record.
    TicTacToeModel:
      type: object
      description: A model, and how far its training has come.
      required:
      - id
      - game
      - options
      - seed
      - episodes
      - settings
      - imported
      - status
      - error
      - progress
      - optimal_rate
      - curve
      - insight
      - created_at
      - updated_at
      properties:
        id:
          type: string
          description: The value of `model` in games and analysis.
          examples:
          - 01k9v3x2d4t7bq0zme5hw8ycn1rj6fga
        game:
          $ref: '#/components/schemas/TicTacToeName'
        options:
          $ref: '#/components/schemas/TicTacToeOptionsInForce'
        seed:
          type: integer
          format: int64
          minimum: 0
        episodes:
          type: integer
          format: int64
          description: How many games the model learns from. This and `seed` are 0 for an imported file that does not state them.
          examples:
          - 200
          minimum: 0
        settings:
          oneOf:
          - $ref: '#/components/schemas/ModelSettings'
            description: The settings that the model was trained with. Null for an imported file that does not state them.
          - type: 'null'
        imported:
          type: boolean
          description: Whether the model was imported from a file. Such a model has no log, and its curve is one point.
        status:
          $ref: '#/components/schemas/TrainingStatus'
        error:
          type:
          - string
          - 'null'
          description: Why the training failed.
        progress:
          type: number
          format: double
          maximum: 1
          minimum: 0
        optimal_rate:
          type:
          - number
          - 'null'
          format: double
          description: |-
            The share of positions in which the model's unaided first choice is a best move. Tic-tac-toe counts its 4,520
            unfinished positions, and Nim the positions that can be won. Null until it is first measured.
          maximum: 1
          minimum: 0
        curve:
          type: array
          items:
            $ref: '#/components/schemas/CurvePoint'
          description: '`optimal_rate` as training went on.'
        insight:
          oneOf:
          - $ref: '#/components/schemas/Insight'
            description: Set for a Nim model that is ready.
          - type: 'null'
        created_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
    TicTacToeMove:
      oneOf:
      - type: string
      - type: integer
      - $ref: '#/components/schemas/Cell'
      description: A name such as `h8` (`a1` is the bottom left; in Nim `a3` takes three from the first heap), or an object. Tic-tac-toe also reads 1 to 9 from the top left, and Nim with one heap a count. Gomoku with an opening or passes also has the words in `legal_moves`, such as `black` and `pass`.
    TicTacToeName:
      type: string
      description: Which game.
      enum:
      - tictactoe
    TicTacToeNewGame:
      type: object
      description: A game to start.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/TicTacToeName'
        options:
          oneOf:
          - $ref: '#/components/schemas/TicTacToeOptions'
          - type: 'null'
        board:
          oneOf:
          - $ref: '#/components/schemas/TicTacToeBoard'
          - type: 'null'
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: The seat to move on `board`. With it, a gomoku board may hold any numbers of stones.
          maximum: 1
          minimum: 0
        moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/TicTacToeMove'
          description: The moves that have been played, from the start or from `board`.
        players:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/TicTacToeNewPlayer'
          description: 'Seat 0, which moves first, and seat 1. Default: a human, then the default agent.'
          maxItems: 2
          minItems: 2
        balanced:
          type:
          - boolean
          - 'null'
          description: 'In gomoku, in place of `board`: sets up four stones, chosen by the seed, from which neither side is favoured.'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'A given seed always gives the same choices by the AI. Default: random.'
          maximum: 9007199254740991
          minimum: 0
        reply:
          type:
          - boolean
          - 'null'
          description: Unless this is false, an AI that is to move against a human moves at once.
        lang:
          type:
          - string
          - 'null'
          description: 'The language of the game''s sentences, one of the catalog''s `languages`. Default: `en`.'
          examples:
          - en
        clock:
          oneOf:
          - $ref: '#/components/schemas/NewClock'
          - type: 'null'
        allow:
          oneOf:
          - $ref: '#/components/schemas/Allow'
          - type: 'null'
        rated:
          type:
          - boolean
          - 'null'
          description: Whether the result changes the people's ratings. Each human then needs a `ref`, and the game allows no help.
        metadata:
          type:
          - object
          - 'null'
          description: An app's own JSON object, of up to 2 KiB. This needs an app's key, and only that app can see it.
          additionalProperties: {}
          propertyNames:
            type: string
      additionalProperties: false
    TicTacToeNewModel:
      type: object
      description: A network trained on a log of random games.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/TicTacToeName'
        options:
          oneOf:
          - $ref: '#/components/schemas/TicTacToeOptions'
          - type: 'null'
        episodes:
          type:
          - integer
          - 'null'
          format: int32
          description: 'How many games the log holds. Default: 50000.'
          maximum: 1000000
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'A given seed always gives the same model. Default: 0.'
          maximum: 9007199254740991
          minimum: 0
        targets:
          oneOf:
          - type: string
            description: 'What a move is worth to the network: `backed_up` from the ends of games, or as `logged` in weights and fork marks.'
            enum:
            - backed_up
            - logged
          - type: 'null'
          description: 'Default: `backed_up`.'
        hidden:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The units in the hidden layer. Default: 96.'
          maximum: 256
          minimum: 1
        passes:
          type:
          - integer
          - 'null'
          format: int32
          description: 'How often training goes through the log''s positions. Default: 400.'
          maximum: 5000
          minimum: 1
      additionalProperties: false
    TicTacToeNewPlayer:
      type: object
      description: Who takes a seat. A human has only `type`, `name` and `ref`.
      required:
      - type
      properties:
        type:
          $ref: '#/components/schemas/PlayerType'
        name:
          type:
          - string
          - 'null'
          description: A name that is shown to everyone, and written to records.
          maxLength: 64
        ref:
          type:
          - string
          - 'null'
          description: An app's own id for a person. This needs an app's key, and only that app can see it.
          maxLength: 128
          minLength: 1
        adaptive:
          type:
          - boolean
          - 'null'
          description: True chooses `strength` from the recent results of the other seat's `ref`, aiming at an even score.
        agent:
          oneOf:
          - $ref: '#/components/schemas/TicTacToeAgent'
          - type: 'null'
        level:
          type:
          - integer
          - 'null'
          format: int32
          description: From 1, which loses to a beginner, to the default 10. An agent without levels takes only 10.
          maximum: 10
          minimum: 1
        strength:
          type:
          - number
          - 'null'
          format: double
          description: 'In place of `level`: 1.0 to 10.0, in tenths.'
          maximum: 10
          minimum: 1
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The most time for each turn of a search at level 10, up to the catalog''s `max_time_ms`. Default: 200.'
          maximum: 3600000
          minimum: 1
        model:
          type:
          - string
          - 'null'
          description: The id of a trained model.
        assist:
          type:
          - boolean
          - 'null'
          description: In tic-tac-toe, false plays the bare network, which can be beaten.
        weights:
          oneOf:
          - $ref: '#/components/schemas/Weights'
          - type: 'null'
        explain:
          type:
          - boolean
          - 'null'
          description: If false, the AI gives only its move, with no reason, candidates, line or evaluation.
      additionalProperties: false
    TicTacToeNewSeek:
      type: object
      description: The game that a person wants.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/TicTacToeName'
        options:
          oneOf:
          - $ref: '#/components/schemas/TicTacToeOptions'
          - type: 'null'
        balanced:
          type:
          - boolean
          - 'null'
          description: 'In gomoku: starts from four stones that favour neither side.'
        clock:
          oneOf:
          - $ref: '#/components/schemas/NewClock'
            description: Here `first_move_ms` is 30 seconds by default.
          - type: 'null'
        rated:
          type:
          - boolean
          - 'null'
        ai_after_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: 'If nobody is found in this time, an adaptive AI plays. Default: never.'
          maximum: 31536000000
          minimum: 0
        ref:
          type:
          - string
          - 'null'
          description: Who seeks. An app must give this, and a person's token need not.
          maxLength: 128
          minLength: 1
        name:
          type:
          - string
          - 'null'
          description: The name in the game. A person's token uses its own.
          maxLength: 64
      additionalProperties: false
    TicTacToeOptions:
      type: object
      description: Tic-tac-toe has no options.
      additionalProperties: false
    TicTacToeOptionsInForce:
      type: object
      description: Tic-tac-toe has no options.
      additionalProperties: false
    TicTacToePlayedGame:
      allOf:
      - $ref: '#/components/schemas/TicTacToeGame'
      - type: object
        required:
        - reply
        properties:
          reply:
            oneOf:
            - $ref: '#/components/schemas/Decision'
              description: The AI's last decision, or null if it made none. On a clock, the server plays a turn that is left waiting.
            - type: 'null'
          replies:
            type: array
            items:
              $ref: '#/components/schemas/Decision'
            description: Each of the AI's decisions, in a game with an opening protocol. There, one turn may hold several steps.
      description: A game, and what the AI has just done in it.
    TicTacToePosition:
      type: object
      description: A board, and what may be played on it.
      required:
      - turn
      - board
      properties:
        turn:
          type:
          - integer
          - 'null'
          description: The seat to move, or null once the game is over.
          maximum: 1
          minimum: 0
        board:
          $ref: '#/components/schemas/TicTacToeBoard'
        legal_moves:
          type: array
          items:
            type: string
          description: |-
            In reading order from the top left; in Nim, by heap and then by count. Empty once the game is over.
            Only `view=compact` leaves it out.
        forbidden:
          type: array
          items:
            type: string
          description: 'In renju only: black''s forbidden cells. Empty unless black is to move.'
        phase:
          $ref: '#/components/schemas/Phase'
          description: 'Under a gomoku opening protocol only: what kind of step is expected.'
        colours:
          type: array
          items:
            type: string
          description: 'With `phase`: the colour that each seat holds for now.'
          maxItems: 2
          minItems: 2
        offers:
          type: array
          items:
            type: string
          description: 'With `phase`: the fifth stones on offer, until one is picked.'
    TicTacToePuzzle:
      type: object
      description: |-
        A position in which the side to move wins in `plies`, and no sooner. To play it, start a game with its `game`,
        `options`, `board` and `turn`.
      required:
      - game
      - options
      - board
      - turn
      - difficulty
      - seed
      - plies
      - solutions
      - line
      - why
      - text
      properties:
        game:
          $ref: '#/components/schemas/TicTacToeName'
        options:
          $ref: '#/components/schemas/TicTacToeOptionsInForce'
        board:
          $ref: '#/components/schemas/TicTacToeBoard'
        turn:
          type: integer
          description: The seat to move.
          maximum: 1
          minimum: 0
        difficulty:
          type: integer
          format: int32
          minimum: 0
        seed:
          type: integer
          format: int64
          minimum: 0
        plies:
          type: integer
          format: int32
          description: Both sides' moves, to the end of the game.
          minimum: 0
        solutions:
          type: array
          items:
            type: string
          description: Every first move that wins in `plies`. In gomoku from 7 plies on, only wins by continuous threats are counted.
        line:
          type: array
          items:
            type: string
          description: The first solution against the longest defence.
        why:
          $ref: '#/components/schemas/Facts'
        text:
          type: string
          description: Why the first solution wins. This gives the answer away.
    TicTacToeReseatedGame:
      allOf:
      - $ref: '#/components/schemas/TicTacToePlayedGame'
      - type: object
        required:
        - seat_tokens
        properties:
          seat_tokens:
            type: array
            items:
              type:
              - string
              - 'null'
            description: The new player's token, if a human has the seat. Null for the other seat, whose token stays as it was.
            maxItems: 2
            minItems: 2
      description: A game with a new player in one seat.
    TicTacToeReviewRequest:
      type: object
      description: A game, as `moves` from the start or from a `board`.
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/TicTacToeName'
        options:
          oneOf:
          - $ref: '#/components/schemas/TicTacToeOptions'
          - type: 'null'
        board:
          oneOf:
          - $ref: '#/components/schemas/TicTacToeBoard'
          - type: 'null'
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: The seat to move on `board`. With it, a gomoku board may hold any numbers of stones.
          maximum: 1
          minimum: 0
        moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/TicTacToeMove'
          description: The moves that have been played, from the start or from `board`.
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The time for the whole review, if it needs a search, up to the catalog''s `max_time_ms`. Default: 1000.'
          maximum: 3600000
          minimum: 1
        lang:
          type:
          - string
          - 'null'
          description: 'The language of the sentences, one of the catalog''s `languages`. Default: `en`.'
          examples:
          - en
      additionalProperties: false
    TicTacToeSetup:
      type: object
      description: The composed position that a game starts from. Undo stops there.
      required:
      - board
      - turn
      properties:
        board:
          $ref: '#/components/schemas/TicTacToeBoard'
        turn:
          type: integer
          description: The seat that moves first from this position.
          maximum: 1
          minimum: 0
    Tokens:
      type: object
      description: A game's tokens, which are shown only once.
      required:
      - token
      - seat_tokens
      properties:
        token:
          type: string
          description: The owner's token, which may do everything.
        seat_tokens:
          type: array
          items:
            type:
            - string
            - 'null'
          description: The token of each seat. Null for an AI's seat.
          maxItems: 2
          minItems: 2
    Totals:
      type: object
      description: A player's results in the finished games that are still stored.
      required:
      - played
      - won
      - drawn
      - lost
      - strength
      - rating
      - deviation
      - provisional
      properties:
        played:
          type: integer
          format: int64
          minimum: 0
        won:
          type: integer
          format: int64
          minimum: 0
        drawn:
          type: integer
          format: int64
          minimum: 0
        lost:
          type: integer
          format: int64
          minimum: 0
        strength:
          type:
          - number
          - 'null'
          format: double
          description: |-
            The strength that would give an even game, which `adaptive` plays at. Null until a game against an AI with
            levels is finished.
          maximum: 10
          minimum: 1
        rating:
          type:
          - integer
          - 'null'
          format: int32
          description: The Glicko-2 rating, on the scale of the catalog's levels. This and the next two are null before a rated game.
        deviation:
          type:
          - integer
          - 'null'
          format: int32
          description: How uncertain the rating is, as a standard deviation.
        provisional:
          type:
          - boolean
          - 'null'
          description: Whether the rating is still too uncertain for the leaderboard.
    TrainingStatus:
      type: string
      enum:
      - queued
      - running
      - ready
      - failed
    VersionRequest:
      type: object
      description: The body of a write that takes only an optional version.
      properties:
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Write only if the game is at this version, so that a retry never acts twice.
          maximum: 9007199254740991
          minimum: 0
      additionalProperties: false
    Weights:
      type: object
      description: |-
        For the agent `weights`: the value of a cell next to 0 to 4 stones in a line. Each cell has values for the agent's own
        stones and for the opponent's, and `combine` says how they make its worth.
      properties:
        own:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: 'The values next to the agent''s own stones. Default: 1, 3, 5, 7, 9.'
          maxItems: 5
          minItems: 5
        opponent:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: 'The values next to the opponent''s stones. Default: 0, 2, 4, 6, 8.'
          maxItems: 5
          minItems: 5
        combine:
          oneOf:
          - $ref: '#/components/schemas/Combine'
            description: 'Default: `max`.'
          - type: 'null'
      additionalProperties: false
  securitySchemes:
    apiKey:
      type: apiKey
      in: header
      name: X-Api-Key
      description: The server's key, if it has one, or an app's.
    token:
      type: http
      scheme: bearer
      description: A token of the game or model, or a person's.
tags:
- name: games
  description: Stored games. Anyone with the id may read; writes need a token.
- name: apps
  description: An app's games and players. These need an app's key.
- name: people
  description: Tokens, ratings, seeks and changes for an app's people.
- name: advice
  description: Thinking that changes nothing.
- name: records
  description: Games as files and pictures.
- name: models
  description: Train an agent, see what it learned, and play it.
- name: server
  description: What this server offers, and how it is doing.
