# Two replicas and PostgreSQL behind a proxy. See docs/operations.md.
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env
#   docker compose up --build
name: counterplay

services:
  proxy:
    image: docker.io/library/caddy:2.11
    restart: unless-stopped
    environment:
      # A domain name here, and Caddy gets its certificate and serves HTTPS.
      SITE: ${SITE:-:80}
    ports:
      - ${HTTP_PORT:-8080}:80
      - ${HTTPS_PORT:-8443}:443
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on:
      replica-1: { condition: service_healthy }
      replica-2: { condition: service_healthy }

  replica-1: &replica
    build: .
    restart: unless-stopped
    environment:
      COUNTERPLAY_DATABASE: postgres://counterplay@postgres/counterplay
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      COUNTERPLAY_TRUSTED_PROXY: &front-network 172.29.80.0/24
      COUNTERPLAY_LOG_FORMAT: json
      # Passed on where .env sets them, and otherwise left unset. A key that is set but empty stops the start.
      COUNTERPLAY_API_KEY:
      COUNTERPLAY_APP_KEY:
      COUNTERPLAY_CORS_ORIGIN:
      COUNTERPLAY_PUBLIC:
      COUNTERPLAY_RATE_LIMIT:
      COUNTERPLAY_RETENTION:
    networks: [front, back]
    depends_on:
      postgres: { condition: service_healthy }

  replica-2: *replica

  postgres:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: counterplay
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    networks: [back]
    healthcheck:
      # Over TCP, since the server that runs during the first set-up listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=counterplay]
      interval: 2s
      retries: 30

networks:
  front:
    ipam:
      config:
        - subnet: *front-network
  back:
    internal: true

volumes:
  certificates:
  database:
