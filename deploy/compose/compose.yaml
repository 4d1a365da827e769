# Baton on one machine. Start it with ./up.sh, which writes the .env and settings.env that this file reads.
name: baton

x-service: &service
  restart: unless-stopped
  security_opt: [no-new-privileges:true]
  logging:
    driver: local

x-baton: &baton
  <<: *service
  image: ${BATON_IMAGE:-baton}
  read_only: true
  cap_drop: [ALL]
  volumes: ["./ca:/etc/baton/ca:ro"]
  stop_grace_period: 30s
  depends_on: [redis, nats, postgres]

x-servers: &servers
  REDIS_URL: ${REDIS_URL:?run ./up.sh first}
  NATS_URL: ${NATS_URL:?run ./up.sh first}
  REDIS_NAMESPACE: ${REDIS_NAMESPACE:-}
  QUEUE_MAX_BYTES: ${QUEUE_MAX_BYTES:-}

x-backend: &backend
  <<: *servers
  DATABASE_URL: ${DATABASE_URL:?run ./up.sh first}
  ENCRYPTION_KEY: ${ENCRYPTION_KEY:?run ./up.sh first}

services:
  caddy:
    <<: *service
    image: caddy:2-alpine
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:?run ./up.sh first}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    networks: [public]

  webhook-gateway:
    <<: *baton
    command: [webhook-gateway]
    environment:
      <<: *servers
      OPS_ADDR: :9080
    networks: [public, servers]

  worker:
    <<: *baton
    command: [worker]
    env_file: settings.env
    environment:
      <<: *backend
      OPS_ADDR: :9081
    networks: [public, servers]

  scheduler:
    <<: *baton
    command: [scheduler]
    env_file: settings.env
    environment:
      <<: *backend
      OPS_ADDR: :9082
      PUBLIC_URL: https://${DOMAIN}
      # Docker's networks. Only Caddy reaches this port.
      TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    networks: [public, servers]

  redis:
    <<: *service
    image: redis:7-alpine
    command: [redis-server, --appendonly, "yes", --requirepass, "${REDIS_PASSWORD:?run ./up.sh first}"]
    volumes: [redis:/data]
    networks: [servers]

  nats:
    <<: *service
    image: nats:2.15-alpine
    command: [nats-server, --config, /etc/nats/baton.conf]
    environment:
      NATS_PASSWORD: ${NATS_PASSWORD:?run ./up.sh first}
    volumes:
      - ./nats.conf:/etc/nats/baton.conf:ro
      - nats:/data
    networks: [servers]

  postgres:
    <<: *service
    image: postgres:17-alpine
    shm_size: 256m
    environment:
      POSTGRES_USER: baton
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run ./up.sh first}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, baton]
      interval: 5s
    volumes: [postgres:/var/lib/postgresql/data]
    networks: [servers]

networks:
  public:
  servers:
    internal: true

volumes:
  caddy:
  nats:
  postgres:
  redis:
