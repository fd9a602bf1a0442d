# One node on SQLite: KABAL_DOMAIN=kabal.example docker compose -f deploy/compose.yaml up -d
name: kabal

services:
  kabal:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      KABAL_PROXIES: 172.30.87.0/24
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
    ipam: { config: [{ subnet: 172.30.87.0/24 }] }

volumes:
  data:
  certificates:
