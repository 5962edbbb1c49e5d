name: dgbot

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

services:
  bot:
    <<: *service
    build: .
    env_file: .env
    environment:
      DATA_DIR: /data
      POSTGRES_PASSWORD: "" # the bot needs only DATABASE_URL
    volumes:
      - data:/data
    stop_grace_period: 45s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  # Reachable from the bot alone. With no password, the image refuses to start.
  postgres:
    <<: *service
    profiles: [postgres]
    image: postgres:17-bookworm
    environment:
      POSTGRES_USER: dgbot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=dgbot]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
