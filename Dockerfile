FROM docker.io/library/rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --profile dist --locked --bin counterplay \
    && install -s target/dist/counterplay /usr/local/bin/counterplay \
    && counterplay licences > /licences.txt

FROM docker.io/library/debian:bookworm-slim
# For sslrootcert=system, with a PostgreSQL whose certificate a public authority signed.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=build /usr/share/doc/ca-certificates/copyright /usr/share/doc/ca-certificates/copyright
COPY --from=build /licences.txt /usr/share/doc/counterplay/copyright
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data counterplay \
    && install -d -o counterplay -g counterplay /data
COPY --from=build /usr/local/bin/counterplay /usr/local/bin/counterplay
USER 10001:10001
# The default database is counterplay.db in this folder. To name it in a variable would pass for the operator's choice.
WORKDIR /data
VOLUME /data
ENV COUNTERPLAY_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=10s --start-period=10s CMD ["counterplay", "health"]
STOPSIGNAL SIGTERM
ENTRYPOINT ["counterplay"]
CMD ["serve"]
