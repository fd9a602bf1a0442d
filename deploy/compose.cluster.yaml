# Two nodes on PostgreSQL and Redis. Set KABAL_DOMAIN, POSTGRES_PASSWORD and REDIS_PASSWORD (letters and digits), then:
# docker compose -f deploy/compose.cluster.yaml up -d
# It needs Docker Engine 27 or later, which keeps the address of an IPv6 visitor.
name: kabal-cluster

x-node: &node
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    KABAL_DATABASE: postgresql://kabal:${POSTGRES_PASSWORD:?Choose one}@postgres/kabal
    KABAL_REDIS: redis://:${REDIS_PASSWORD:?Choose one}@redis
    KABAL_HOST: "::"
    KABAL_PROXIES: 172.30.88.0/24,fd6b:6162:616c:88::/64
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  kabal1: *node
  kabal2: *node

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: kabal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kabal]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD}"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      KABAL_DOMAIN: ${KABAL_DOMAIN:?Name the site}
      KABAL_NODES: kabal1:8765 kabal2:8765
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

networks:
  default:
    # Without it Docker relays IPv6 visitors from its own address, so that they all share one address's limits.
    enable_ipv6: true
    ipam: { config: [{ subnet: 172.30.88.0/24 }, { subnet: "fd6b:6162:616c:88::/64" }] }

volumes:
  postgres:
  certificates:
