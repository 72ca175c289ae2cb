# scripts/check-hosting runs these steps, and knows only the instructions used here.
FROM debian:trixie-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates python3-venv \
    && rm -rf /var/lib/apt/lists/*
ENV PATH=/opt/clubrating/bin:/usr/sbin:/usr/bin CLUBRATING_DATA_DIR=/data PORT=8000
COPY . /src
RUN python3 -m venv /opt/clubrating && pip install --no-cache-dir -c /src/requirements.txt /src
RUN useradd --uid 1000 clubrating && install -d -o clubrating -m 700 /data
USER clubrating
VOLUME /data
HEALTHCHECK --start-period=2m \
    CMD python -c "from urllib.request import urlopen; urlopen('http://127.0.0.1:$PORT/healthz')"
CMD : "${CLUBRATING_URL:?set it to the address that visitors type}" \
    && exec clubrating serve --host 0.0.0.0
