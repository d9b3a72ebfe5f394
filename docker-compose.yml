# Four containers play one game of bots, and find each other by service name. See docs/docker.md.
#
#   docker compose up --build
#   ANEL_FLAGS="--game truco-paulista --pace 0" docker compose up
#   ANEL_MESSAGES="--messages-hops play --delay 50" docker compose up
#   ANEL_ANA=--watch docker compose up       # you are Ana, in a browser
#   docker compose run --rm --use-aliases terminal
#   docker compose run --rm report > report.html
#
# Without ANEL_FLAGS the game is a short one, of about two minutes.

x-node: &node
  image: anel
  pull_policy: never
  # Flags after a service's name in `docker compose run` replace the command, and so the bot.
  command: --bot
  environment:
    ANEL_SECRET: ${ANEL_SECRET:-}
  read_only: true
  cap_drop: [ALL]

services:
  ana:
    <<: *node
    # One service builds the image for all four.
    build: .
    command: ${ANEL_ANA:---bot}
    entrypoint: >-
      node dist/cli/main.js node --seat ana --web 8001 --web-host 0.0.0.0
      --pace 1200 --messages-own ${ANEL_MESSAGES:-} ${ANEL_FLAGS:---rule lives=3 --rule maxCards=3}
    ports: ["127.0.0.1:8001:8001"]
    volumes: [ana:/state]
  bia:
    <<: *node
    entrypoint: >-
      node --import ./lifeline.js dist/cli/main.js node --seat bia --web 8002 --web-host 0.0.0.0
      --pace 1200 --messages-own ${ANEL_MESSAGES:-} ${ANEL_FLAGS:---rule lives=3 --rule maxCards=3}
    ports: ["127.0.0.1:8002:8002"]
    volumes: [bia:/state]
  caio:
    <<: *node
    entrypoint: >-
      node --import ./lifeline.js dist/cli/main.js node --seat caio --web 8003 --web-host 0.0.0.0
      --pace 1200 --messages-own ${ANEL_MESSAGES:-} ${ANEL_FLAGS:---rule lives=3 --rule maxCards=3}
    ports: ["127.0.0.1:8003:8003"]
    volumes: [caio:/state]
  davi:
    <<: *node
    entrypoint: >-
      node --import ./lifeline.js dist/cli/main.js node --seat davi --web 8004 --web-host 0.0.0.0
      --pace 1200 --messages-own ${ANEL_MESSAGES:-} ${ANEL_FLAGS:---rule lives=3 --rule maxCards=3}
    ports: ["127.0.0.1:8004:8004"]
    volumes: [davi:/state]
  # Ana's seat at a terminal, in place of the service `ana`. The profile keeps it out of `docker compose up`.
  terminal:
    <<: *node
    profiles: [terminal]
    depends_on: [bia, caio, davi]
    entrypoint: >-
      node --import ./lifeline.js dist/cli/main.js node --seat ana
      ${ANEL_FLAGS:---rule lives=3 --rule maxCards=3}
    environment:
      ANEL_SECRET: ${ANEL_SECRET:-}
      # These leave the game when this container ends: see docker/lifeline.js.
      ANEL_BOTS: bia caio davi
    command: --watch
    networks: { default: { aliases: [ana] } }
    volumes: [ana:/state]
  # The report on the latest game, from all four journals, on standard output.
  report:
    <<: *node
    profiles: [report]
    entrypoint: node dist/cli/main.js report /journals --out=-
    command: []
    network_mode: none
    volumes: [ana:/journals/ana:ro, bia:/journals/bia:ro, caio:/journals/caio:ro, davi:/journals/davi:ro]

# A volume a seat, because a seat's secrets lie beside its journal.
volumes:
  ana:
  bia:
  caio:
  davi:
