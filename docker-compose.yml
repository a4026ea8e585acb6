# Two nodes behind a proxy, on 127.0.0.1:8000. docs/cluster.md says how to add TLS.
# Addresses are fixed, so that the nodes trust the proxy alone and it never has to look them up.

x-service: &service
  restart: unless-stopped
  security_opt:
    - no-new-privileges:true
  ulimits:
    nofile: 65536
  logging:
    driver: local

x-node: &node
  <<: *service
  build: .
  init: true
  read_only: true
  cap_drop:
    - ALL
  depends_on:
    redis:
      condition: service_healthy

x-settings: &settings
  COUNTERFIRE_REDIS: redis://redis:6379
  COUNTERFIRE_TRUSTED_PROXIES: 172.29.83.10
  COUNTERFIRE_METRICS_HOST: 0.0.0.0
  COUNTERFIRE_METRICS_PORT: "9100"

services:
  proxy:
    <<: *service
    image: haproxy:2.6
    read_only: true
    cap_drop:
      - ALL
    # Its image's signal waits for every socket to close, and a player's may never.
    stop_signal: SIGTERM
    environment:
      LISTEN: ":8000"
      NODE1: 172.29.83.11:8000
      NODE2: 172.29.83.12:8000
    volumes:
      - ./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ports:
      - "127.0.0.1:8000:8000"
    networks:
      outside:
      nodes:
        ipv4_address: 172.29.83.10

  node1:
    <<: *node
    environment:
      <<: *settings
    networks:
      store:
      nodes:
        ipv4_address: 172.29.83.11

  node2:
    <<: *node
    environment:
      <<: *settings
    networks:
      store:
      nodes:
        ipv4_address: 172.29.83.12

  redis:
    <<: *service
    image: redis:7.4
    # It has no password, and only the nodes share its network.
    command: redis-server /usr/local/etc/redis/redis.conf --protected-mode no
    volumes:
      - ./deploy/redis.conf:/usr/local/etc/redis/redis.conf:ro
      - redis:/data
    networks:
      - store
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      retries: 60

networks:
  outside:
  nodes:
    internal: true
    ipam:
      config:
        - subnet: 172.29.83.0/24
          ip_range: 172.29.83.128/25
  store:
    internal: true

volumes:
  redis:
