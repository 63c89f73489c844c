# Two processes that share their rooms. Untried: it has not been run. docs/server.md says more.
x-server: &server
  build: .
  depends_on: [redis]
  init: true
  restart: unless-stopped
  stop_grace_period: 16m # longer than a drain
  volumes: ["data:/data"] # one host key, and one folder for each SSH visitor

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

volumes:
  data:
