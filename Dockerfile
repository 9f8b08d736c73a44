# See docs/hosting.md.
FROM python:3.13-slim

COPY pyproject.toml constraints.txt README.md LICENSE /build/
COPY src /build/src
RUN pip install --no-cache-dir -c /build/constraints.txt /build \
    && useradd --uid 10001 --no-create-home trackside \
    && install -d -o trackside -m 700 /data

USER trackside
# The database is made in the current folder. SQLite's scratch files stay on its disk too.
WORKDIR /data
ENV SQLITE_TMPDIR=/data
VOLUME /data
ENTRYPOINT ["trackside"]
CMD ["run"]
