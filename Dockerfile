# Untried: it has not been built. docs/server.md says more.
FROM python:3.13-slim
WORKDIR /source
COPY requirements-server.lock .
RUN pip install --no-cache-dir --require-hashes -r requirements-server.lock
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system chagok \
    && install -d -o chagok /data
USER chagok
ENV CHAGOK_HOME=/data
VOLUME /data
EXPOSE 7460 2222
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:7460/healthz')"]
ENTRYPOINT ["chagok", "serve", "--host", "0.0.0.0", "--ssh-port", "2222"]
