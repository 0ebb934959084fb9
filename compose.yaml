# Copy deploy/example.env to .env and fill it in. docs/operations.md explains the rest.
name: find-it-first

x-environment: &environment
  FIF_PRODUCTION: "1"
  FIF_SITE_URL: ${FIF_SITE_URL:?Set it in .env}
  FIF_SECRET_KEY: ${FIF_SECRET_KEY:?Set it in .env}
  FIF_CHAIN_URL: ${FIF_CHAIN_URL:?Set it in .env}
  FIF_DEPLOYMENT: ${FIF_DEPLOYMENT:?Set it in .env}
  EMAIL_URL: ${EMAIL_URL:?Set it in .env}
  DATABASE_URL: postgres://fif@postgres/fif
  PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
  REDIS_URL: redis://redis:6379/0
  # .env is passed on whole, for its optional settings. Only the worker may see these, and only the web
  # processes FIF_SIGNER_KEY.
  FIF_OPERATOR_KEY: ""
  FIF_WATCHER_KEY: ""

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-site: &site
  <<: *service
  build: .
  init: true
  env_file: .env
  volumes:
    - data:/data

x-web: &web
  <<: *site
  command: fif serve --host 0.0.0.0 --port 8000 --no-timers
  environment:
    <<: *environment
    FIF_DRAIN_S: "5"
    FIF_METRICS_ADDRESS: 0.0.0.0:9100
    FIF_PAINT_AHEAD: "1"
  stop_grace_period: 30s
  ulimits:
    nofile: 65536
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
    interval: 10s
    timeout: 5s
    # The first start migrates the database and paints every card.
    start_period: 20m

x-celery: &celery
  <<: *site
  depends_on:
    web1: { condition: service_healthy }
  healthcheck:
    test: [CMD-SHELL, "find $$FIF_ALIVE_FILE -mmin -1 | grep -q ."]
    interval: 15s
    start_period: 1m

services:
  web1: *web
  web2: *web

  worker:
    <<: *celery
    # More threads than there are kinds of deadline that can wait for the node or for mail.
    command: celery -q -A fifsite worker --pool threads --concurrency 20 --without-mingle --without-gossip --without-heartbeat
    environment:
      <<: *environment
      FIF_ALIVE_FILE: /tmp/alive
      FIF_SIGNER_KEY: ""
      FIF_DATABASE_POOL: "20"
      FIF_OPERATOR_KEY: ${FIF_OPERATOR_KEY:?Set it in .env}
      FIF_WATCHER_KEY: ${FIF_WATCHER_KEY:-}
    stop_grace_period: 30s

  beat:
    <<: *celery
    command: celery -q -A fifsite beat
    environment:
      <<: *environment
      FIF_ALIVE_FILE: /tmp/alive
      FIF_SIGNER_KEY: ""

  postgres:
    <<: *service
    image: postgres:15
    environment:
      POSTGRES_USER: fif
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, fif]
      interval: 5s
      start_period: 1m

  redis:
    <<: *service
    image: redis:7
    # Nothing in it is worth keeping.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    <<: *service
    image: caddy:2
    # With a slash at its end, Caddy would take the address to mean the home page alone.
    command: [sh, -c, 'FIF_SITE_URL="$${FIF_SITE_URL%/}" exec caddy run --config /etc/caddy/Caddyfile --adapter caddyfile']
    environment:
      FIF_SITE_URL: ${FIF_SITE_URL:?Set it in .env}
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020/"]
      interval: 10s

networks:
  default:
    # Or Docker would relay IPv6 visitors from one address of its own, and they would share one rate limit.
    enable_ipv6: true

volumes:
  data:
  postgres:
  certificates:
