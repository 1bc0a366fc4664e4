# From the project's root: docker build -f docker/Dockerfile -t offhook .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS kamailio
RUN apt-get update \
    && apt-get install -y --no-install-recommends kamailio \
    && rm -rf /var/lib/apt/lists/*
USER kamailio
CMD ["kamailio", "-DD", "-E", "-w", "/etc/kamailio", "-Y", "/tmp"]

FROM ${BASE} AS system
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates espeak-ng python3 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home offhook \
    && install -d -o offhook -m 700 /data \
    && install -d /domains
# whisper or vosk. The image holds only this one.
ARG ASR=whisper
ENV PATH=/opt/offhook/bin:/usr/local/bin:/usr/bin:/usr/sbin:/bin \
    OFFHOOK_ASR=${ASR} \
    OFFHOOK_CACHE_DIR=/var/cache/offhook \
    OFFHOOK_DATA_DIR=/data

FROM system AS build
RUN apt-get update && apt-get install -y --no-install-recommends python3-venv
COPY . /source
# The bundled domains to train, or all of them. With POLICY=rules the build is much shorter.
ARG DOMAINS=""
ARG POLICY=learned
RUN python3 -m venv /opt/offhook \
    && pip install --no-cache-dir --constraint /source/constraints.txt '/source[postgresql]' \
    && offhook prepare --policy ${POLICY} ${DOMAINS}

FROM system AS offhook
COPY --from=build /opt/offhook /opt/offhook
COPY --from=build --chown=offhook /var/cache/offhook /var/cache/offhook
ARG DOMAINS=""
ARG POLICY=learned
ENV OFFHOOK_DOMAINS=${DOMAINS} \
    OFFHOOK_POLICY=${POLICY} \
    OFFHOOK_HOST=0.0.0.0 \
    OFFHOOK_LOG_FORMAT=json \
    OFFHOOK_SIP=false
USER 10001
# A domain that is mounted here is named by its folder.
WORKDIR /domains
VOLUME /data
EXPOSE 8000 5060 5060/udp 5061 9092
# A domain of your own is trained at the first start.
HEALTHCHECK --interval=15s --timeout=5s --start-period=180s CMD ["offhook", "ready"]
ENTRYPOINT ["offhook"]
CMD ["serve"]
