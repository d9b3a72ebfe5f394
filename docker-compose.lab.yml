# The four containers of docker-compose.yml, and a fifth that serves the lab's page. See docs/lab.md.
#
#   export ANEL_LAB_KEY=<a secret of 16 or more characters>
#   docker compose -f docker-compose.yml -f docker-compose.lab.yml up --build

x-key: &key
  ANEL_LAB_KEY: ${ANEL_LAB_KEY:?Set it to a secret of 16 or more characters, for the lab and its nodes}

x-probed: &probed
  command: --bot --watch --dealing dealer --pace 700 --lab 0.0.0.0
  environment: *key
  # A container's first process cannot kill itself.
  init: true
  # Brings a killed node back, and starts the next game.
  restart: unless-stopped

services:
  ana: *probed
  bia: *probed
  caio: *probed
  davi: *probed
  lab:
    image: anel
    pull_policy: never
    command: lab --attach --host 0.0.0.0 --port 8090
    environment: *key
    ports: ["127.0.0.1:8090:8090"]
    depends_on: [ana]
    read_only: true
    cap_drop: [ALL]
