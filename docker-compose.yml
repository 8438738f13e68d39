# See docs/hosting.md. In short: put POSTGRES_PASSWORD in .env, run `docker compose up --build -d`,
# and open the link that `docker compose logs prepare` shows.
name: deathnote-gm

x-app: &app
  build: .
  init: true
  cap_drop: [ALL]
  restart: unless-stopped
  environment:
    PORT: "8000"
    BASE_URL: ${BASE_URL:-}
    PUBLISHED_PORT: ${PORT:-8000}
    PROXY_COUNT: ${PROXY_COUNT:-}
    # On loopback, whoever reaches a public BASE_URL has come through a proxy.
    PUBLISHED_AT: ${LISTEN:-127.0.0.1}
    SIGN_UP: ${SIGN_UP:-}
    RUN_GAMES: ${RUN_GAMES:-}
    RESET_BY_MAIL: ${RESET_BY_MAIL:-}
    DATABASE_URL: postgres://gm@postgres:5432/gm
    # Apart from the URL, so that it needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?put a long random one in .env}
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:-}
    TELEGRAM_BOT_NAME: ${TELEGRAM_BOT_NAME:-}
    TELEGRAM_API_URL: ${TELEGRAM_API_URL:-}
    TELEGRAM_PROXY: ${TELEGRAM_PROXY:-}
    PULSE_FILE: /tmp/pulse
  # For the services that answer no requests. Each touches that file as it works: see gm/runtime/liveness.py.
  healthcheck:
    test: [CMD-SHELL, 'find "$$PULSE_FILE" -mmin -2 | grep -q .']
    interval: 10s
    start_period: 30s
  volumes:
    # Holds the secret key, which `prepare` generates.
    - data:/data
  depends_on:
    prepare:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  postgres:
    # Another major version cannot read this one's volume: see Upgrading in docs/data.md.
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: gm
      POSTGRES_DB: gm
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a long random one in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while the image sets itself up, a passing server answers on the Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=gm, --dbname=gm]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing to keep: the database says what is due, and the sweep finds it.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 12

  prepare:
    <<: *app
    command: deathnote-gm prepare
    restart: "no"
    healthcheck:
      disable: true
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *app
    # With PORT set, gunicorn listens on 0.0.0.0:PORT.
    command: gunicorn gm.wsgi --workers 2 --threads 4 --no-control-socket
    ports:
      - ${LISTEN:-127.0.0.1}:${PORT:-8000}:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import os, urllib.request as r; r.urlopen('http://127.0.0.1:%s/healthz' % os.environ['PORT'])
      interval: 10s
      timeout: 5s
      start_period: 30s

  worker:
    <<: *app
    command: celery --app gm.celery worker --concurrency 2
    stop_grace_period: 1m

  beat:
    <<: *app
    command: celery --app gm.celery beat

  courier:
    <<: *app
    command: deathnote-gm courier
    # It also polls for the Telegram bot's messages, which only one process may do.
    scale: 1

volumes:
  data:
  postgres:
