# This file has not been built or run. See docs/hosting.md.
FROM python:3.13-slim-trixie

# For `retinue backup` and `retinue restore`. Trixie's is version 17, as in compose.yaml.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=target=/source pip install --no-cache-dir /source
RUN useradd --system retinue && install -d -o retinue -m 700 /data

USER retinue
WORKDIR /data
ENV RETINUE_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", \
    "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["retinue"]
CMD ["serve", "--host", "0.0.0.0"]
