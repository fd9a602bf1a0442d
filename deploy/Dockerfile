# From the project's root: docker build -f deploy/Dockerfile -t kabal .
FROM python:3.13-slim AS build
COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY protocol /source/protocol
COPY server /source/server
COPY clients /source/clients
RUN python -m venv /opt/kabal \
    && /opt/kabal/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home kabal && install -d -o kabal -m 700 /data
COPY --from=build /opt/kabal /opt/kabal
ENV PATH=/opt/kabal/bin:$PATH KABAL_HOST=0.0.0.0 KABAL_DATA=/data
USER 10001
VOLUME /data
EXPOSE 8765
# Not /readyz: a node whose database is failing must stay up, for it holds its players' unsaved moves.
HEALTHCHECK --interval=10s --timeout=3s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8765/healthz')"]
ENTRYPOINT ["kabal"]
CMD ["serve"]
