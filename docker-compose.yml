services:
  server:
    build: .
    command: serve --host 0.0.0.0 --port 8000 --redis redis://redis:6379
    init: true
    ports:
      - "127.0.0.1:8000:8000"
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped

  redis:
    image: redis:7
    # An acknowledged order must survive a power cut, and eviction could drop a lease.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  redis:
