# Put DOMAIN=ratings.example.org in a file named .env, then run `docker compose up -d --build`.
# See docs/hosting.md.

# The volumes are named after it, so renaming this folder does not lose the club.
name: clubrating

services:
  site:
    build: .
    restart: unless-stopped
    # Time for the closing backup.
    stop_grace_period: 1m
    environment:
      CLUBRATING_URL: https://${DOMAIN:?put DOMAIN=ratings.example.org in a file named .env}
      CLUBRATING_PROXY: &caddy 10.231.87.254
      CLUBRATING_SETUP_SECRET: ${CLUBRATING_SETUP_SECRET:-}
    volumes:
      - club:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - 80:80
      - 443:443
    networks:
      default:
        ipv4_address: *caddy
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    ipam:
      config:
        - subnet: 10.231.87.0/24

volumes:
  club:
  certificates:
