ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
RUN python3 -m venv /opt/dgbot
WORKDIR /source
COPY . .
RUN /opt/dgbot/bin/pip install -c constraints.txt . \
    && /opt/dgbot/bin/pip uninstall --yes pip setuptools

FROM ${BASE}
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home dgbot \
    && install -d -o dgbot -g dgbot /data
COPY --from=build /opt/dgbot /opt/dgbot
ENV PATH=/opt/dgbot/bin:/usr/local/bin:/usr/bin:/bin DATA_DIR=/data MPLCONFIGDIR=/data/.matplotlib
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s CMD ["dgbot", "health"]
ENTRYPOINT ["dgbot"]
