FROM docker.io/library/rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked && cp target/release/parlor /parlor

FROM docker.io/library/debian:bookworm-slim
# For a database that is verified by a public authority.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
# /data holds the SQLite file when no DATABASE_URL is given.
RUN mkdir /data && chown 10001:10001 /data
COPY --from=build /parlor /usr/local/bin/parlor
USER 10001:10001
VOLUME /data
WORKDIR /data
ENV PARLOR_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=6s --start-period=10s CMD ["parlor", "healthcheck"]
ENTRYPOINT ["parlor"]
