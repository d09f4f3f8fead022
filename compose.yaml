# A server, a worker, Neo4j and Valkey. `--profile gpu` adds a worker on an NVIDIA card. See docs/deployment.md.
name: learnergraph

x-connections: &connections
  NEO4J_URI: bolt://neo4j:7687
  NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set it in .env}
  REDIS_URL: redis://:${VALKEY_PASSWORD:?Set it in .env}@valkey:6379

x-process: &process
  init: true
  restart: unless-stopped
  # Longer than a drain.
  stop_grace_period: 40s
  depends_on:
    neo4j: { condition: service_healthy }
    valkey: { condition: service_healthy }

services:
  server:
    <<: *process
    build: { context: ., target: cpu }
    command: [start]
    environment:
      <<: *connections
      LEARNERGRAPH_TOKEN: ${LEARNERGRAPH_TOKEN:?Set it in .env}
      LEARNERGRAPH_HOSTS: ${LEARNERGRAPH_HOSTS:-}
      LEARNERGRAPH_ORIGINS: ${LEARNERGRAPH_ORIGINS:-}
      LEARNERGRAPH_METRICS_TOKEN: ${LEARNERGRAPH_METRICS_TOKEN:-}
      LEARNERGRAPH_RESCORE_CRON: ${LEARNERGRAPH_RESCORE_CRON:-}
    # For a proxy on this machine, which ends TLS.
    ports: ['127.0.0.1:4000:4000']
    volumes: ['home:/data', 'engines:/cache']
    healthcheck:
      test:
        [CMD, node, -e, "fetch('http://127.0.0.1:4000/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 10s
      start_period: 10m

  worker:
    <<: *process
    build: { context: ., target: cpu }
    command: [worker, --device, cpu]
    environment: *connections
    volumes: ['engines:/cache']

  gpu-worker:
    <<: *process
    profiles: [gpu]
    build: { context: ., target: gpu }
    command: [worker, --device, gpu]
    environment: *connections
    volumes: ['engines:/cache']
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    stop_grace_period: 2m
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set it in .env}
      NEO4J_server_memory_heap_max__size: 4g
      NEO4J_server_memory_pagecache_size: 2g
      NEO4J_dbms_usage__report_enabled: 'false'
      NEO4J_dbms_security_allow__csv__import__from__file__urls: 'false'
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
    volumes: ['neo4j:/data']
    healthcheck:
      test: [CMD, wget, --quiet, --spider, 'http://127.0.0.1:7474']
      interval: 5s
      start_period: 2m

  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    # It holds only the ids of waiting jobs, which are offered again, so it saves nothing.
    command:
      - valkey-server
      - --save
      - ''
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${VALKEY_PASSWORD:?Set it in .env}
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?Set it in .env}
    healthcheck:
      test: [CMD-SHELL, 'valkey-cli ping | grep -q PONG']
      interval: 5s

volumes:
  home:
  engines:
  neo4j:
