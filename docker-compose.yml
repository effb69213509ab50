# Copy .env.example to .env, fill it in, and run `docker compose up --build`.
x-namesake: &namesake
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-connections: &connections
  DATABASE_URL: postgresql://namesake:${POSTGRES_PASSWORD:?set it in .env}@postgres/namesake
  REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    command: >
      postgres -c shared_buffers=1GB -c work_mem=32MB -c maintenance_work_mem=512MB -c max_wal_size=8GB
      -c max_connections=200 -c random_page_cost=1.1 -c log_min_error_statement=panic -c log_error_verbosity=terse
    shm_size: 1gb
    environment:
      POSTGRES_USER: namesake
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, namesake]
      interval: 5s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    command:
      [
        redis-server,
        --appendonly,
        'yes',
        --maxmemory-policy,
        noeviction,
        --requirepass,
        '${REDIS_PASSWORD:?set it in .env}',
      ]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 20

  api:
    <<: *namesake
    command: [serve, --no-worker]
    environment:
      <<: *connections
      NAMESAKE_ADMIN_KEY: ${NAMESAKE_ADMIN_KEY:?set it in .env}
    ports:
      - 127.0.0.1:${PORT:-3000}:3000
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 10s
      timeout: 8s
      start_period: 30s

  worker:
    <<: *namesake
    command: [worker]
    environment: *connections
    healthcheck:
      test: [CMD, namesake, worker, --check]
      interval: 30s
      timeout: 20s
      start_period: 30s

volumes:
  postgres:
  redis:
