# One node on SQLite: KABAL_DOMAIN=kabal.example docker compose -f deploy/compose.yaml up -d
# It needs Docker Engine 27 or later, which keeps the address of an IPv6 visitor.
name: kabal

services:
  kabal:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      KABAL_HOST: "::"
      KABAL_PROXIES: 172.30.87.0/24,fd6b:6162:616c:87::/64
    volumes: ["data:/data"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      KABAL_DOMAIN: ${KABAL_DOMAIN:?Name the site}
      KABAL_NODES: kabal:8765
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

networks:
  default:
    # Without it Docker relays IPv6 visitors from its own address, so that they all share one address's limits.
    enable_ipv6: true
    ipam: { config: [{ subnet: 172.30.87.0/24 }, { subnet: "fd6b:6162:616c:87::/64" }] }

volumes:
  data:
  certificates:
