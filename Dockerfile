# The full image has the C compiler; the build fetches its own Node.
FROM python:3.11-bookworm AS build
COPY . /src
RUN python -m venv /opt/counterfire \
    && /opt/counterfire/bin/pip install --no-cache-dir -c /src/constraints.txt /src \
    && /opt/counterfire/bin/counterfire --version | grep "compiled engine"

FROM python:3.11-slim-bookworm
RUN useradd --create-home --uid 10001 counterfire \
    && install -d -o counterfire -m 700 /data
COPY --from=build /opt/counterfire /opt/counterfire
ENV PATH=/opt/counterfire/bin:$PATH \
    COUNTERFIRE_HOST=0.0.0.0 \
    COUNTERFIRE_PORT=8000 \
    COUNTERFIRE_DATA=/data
USER 10001
WORKDIR /home/counterfire
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD no_proxy='*' python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$COUNTERFIRE_PORT/healthz')"
ENTRYPOINT ["counterfire"]
CMD ["serve"]
