# docker build -t learnergraph .                    the server, commands, and workers on the CPU
# docker build -t learnergraph:gpu --target gpu .   a worker with CUDA 12 and cuDNN 9, for x86-64

FROM node:24-bookworm-slim AS build
WORKDIR /opt/learnergraph
COPY . .
RUN npm run build && npm prune --omit=dev && rm -r dist/tools scripts src

FROM nvidia/cuda:12.5.1-cudnn-runtime-ubuntu22.04 AS gpu
RUN apt-get update \
  && apt-get install -y --no-install-recommends maven openjdk-17-jre-headless procps \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --uid 1000 --create-home node \
  && install -d -o node -m 700 /data /cache
COPY --from=build /usr/local/bin/node /usr/local/bin/node
COPY --from=build /opt/learnergraph /opt/learnergraph
ENV LEARNERGRAPH_HOME=/data LEARNERGRAPH_CACHE=/cache
USER 1000
VOLUME ["/data", "/cache"]
ENTRYPOINT ["node", "--enable-source-maps", "/opt/learnergraph/dist/cli.js"]
CMD ["worker", "--device", "gpu"]

FROM node:24-bookworm-slim AS cpu
RUN apt-get update \
  && apt-get install -y --no-install-recommends maven openjdk-17-jre-headless procps \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -m 700 /data /cache
COPY --from=build /opt/learnergraph /opt/learnergraph
ENV LEARNERGRAPH_HOME=/data LEARNERGRAPH_CACHE=/cache LEARNERGRAPH_ADDRESS=0.0.0.0
USER 1000
VOLUME ["/data", "/cache"]
EXPOSE 4000
ENTRYPOINT ["node", "--enable-source-maps", "/opt/learnergraph/dist/cli.js"]
CMD ["start"]
