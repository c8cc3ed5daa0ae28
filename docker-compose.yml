services:
  parlor:
    build: .
    ports:
      - "127.0.0.1:8080:8080"
    environment:
      DATABASE_URL: postgres://parlor@db:5432/parlor
      PGPASSWORD: ${POSTGRES_PASSWORD:-parlor}
      PARLOR_API_KEYS: ${PARLOR_API_KEYS:-}
      # This must agree with `ports`. If you publish the port further, remove it and set keys.
      PARLOR_PUBLISHED_ON_LOOPBACK: "true"
      PARLOR_NO_AUTH: ${PARLOR_NO_AUTH:-false}
      PARLOR_CORS_ORIGINS: ${PARLOR_CORS_ORIGINS:-}
      PARLOR_PUBLIC_URL: ${PARLOR_PUBLIC_URL:-}
      RUST_LOG: ${RUST_LOG:-info}
    depends_on:
      db:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "parlor", "healthcheck"]
      interval: 10s
      timeout: 6s
      start_period: 10s
    restart: unless-stopped
    # Parlor takes up to 25 seconds to finish the requests in flight.
    stop_grace_period: 30s

  db:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: parlor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-parlor}
      POSTGRES_DB: parlor
    volumes:
      - boards:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the socket also answers while the image is still setting up.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=parlor"]
      interval: 2s
      timeout: 3s
      retries: 30
    restart: unless-stopped

volumes:
  boards:
