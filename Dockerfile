FROM python:3.11-slim-bookworm

# For `fif backup` and `fif restore`. Its version must be no older than the server's in compose.yaml.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-15 \
    && rm -rf /var/lib/apt/lists/*

COPY requirements/run.txt /src/requirements/run.txt
RUN pip install --no-cache-dir --require-hashes -r /src/requirements/run.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src

RUN useradd --uid 10001 --create-home fif && install -d -o fif -m 700 /data
USER fif
WORKDIR /data
ENV FIF_DATA_DIR=/data PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["fif", "serve", "--host", "0.0.0.0"]
