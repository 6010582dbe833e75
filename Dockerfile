# Grade on a Mac or Windows: see docs/grading.md.
FROM python:3.12-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends bubblewrap \
    && rm -rf /var/lib/apt/lists/*

# Named one by one, so that no master gets in.
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY coursekit coursekit
COPY data data
COPY notebooks notebooks
COPY handouts handouts
COPY docs docs
RUN pip install --no-cache-dir --constraint constraints.txt .

WORKDIR /class
ENTRYPOINT ["coursekit"]
