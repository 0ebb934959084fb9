# A public site with play money. Copy deploy/play.env to .env and fill it in. docs/operations.md explains the rest.
name: find-it-first

services:
  # One process, since the practice chain answers only inside its container.
  web:
    build: .
    init: true
    restart: unless-stopped
    logging:
      driver: local
    env_file: .env
    environment:
      FIF_PRODUCTION: "1"
      FIF_PLAY_MONEY: "1"
      FIF_PAINT_AHEAD: "1"
    volumes:
      - data:/data
    stop_grace_period: 30s
    ulimits:
      nofile: 65536
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
      interval: 10s
      timeout: 5s
      start_period: 20m

  proxy:
    restart: unless-stopped
    logging:
      driver: local
    image: caddy:2
    # With a slash at its end, Caddy would take the address to mean the home page alone.
    command: [sh, -c, 'FIF_SITE_URL="$${FIF_SITE_URL%/}" exec caddy run --config /etc/caddy/Caddyfile --adapter caddyfile']
    environment:
      FIF_SITE_URL: ${FIF_SITE_URL:?Set it in .env}
      FIF_UPSTREAMS: web:8000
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
  certificates:
