# Two processes that share their rooms and their database. Untried: it has not been run.
# Put DATABASE_PASSWORD=... in a file named .env, beside this one. docs/server.md says more.
x-server: &server
  build: .
  depends_on:
    redis: { condition: service_started }
    postgres: { condition: service_healthy }
  environment:
    CHAGOK_DATABASE: postgresql://chagok@postgres/chagok
    PGPASSWORD: &password ${DATABASE_PASSWORD:?put a password in .env}
  init: true
  restart: unless-stopped
  stop_grace_period: 16m # longer than a drain
  volumes: ["data:/data"] # the host key, SSH visitors' folders, and matches not yet stored

services:
  one:
    <<: *server
    command: ["--redis", "redis://redis", "--url", "http://${HOST:-localhost}:7460"]
    ports: ["7460:7460", "2222:2222"]
  two:
    <<: *server
    command: ["--redis", "redis://redis", "--url", "http://${HOST:-localhost}:7461"]
    ports: ["7461:7460", "2223:2222"]
  redis:
    image: redis:7-alpine
    command: ["redis-server", "--save", ""]
    restart: unless-stopped
  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: chagok # which is the database's name too
      POSTGRES_PASSWORD: *password
    healthcheck:
      # Over TCP, since while it first sets itself up it listens only on a local socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "chagok"]
      interval: 2s
      retries: 30
    restart: unless-stopped
    shm_size: 256mb
    volumes: ["database:/var/lib/postgresql/data"]

volumes:
  data:
  database:
