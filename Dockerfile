FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir --constraint /source/constraints.txt '/source[server]'

FROM python:3.13-slim
COPY --from=build /opt/venv /opt/venv
RUN useradd --uid 10001 --create-home gm && install --directory --owner gm --group gm --mode 700 /data
ENV PATH=/opt/venv/bin:$PATH DATA_DIR=/data PORT=8000 PYTHONUNBUFFERED=1
USER gm
WORKDIR /home/gm
VOLUME /data
EXPOSE 8000
# On its own the image is the whole site, on SQLite. docker-compose.yml gives each service its command.
CMD ["deathnote-gm", "serve", "--host", "0.0.0.0"]
