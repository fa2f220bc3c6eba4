services:
  nachweis:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    restart: unless-stopped
    stop_grace_period: 15s
    ports:
      - 127.0.0.1:3000:3000
    environment:
      - NACHWEIS_PUBLIC_URL
      - HTTPS_PROXY
      - HTTP_PROXY
      - NO_PROXY
    volumes:
      - data:/data

volumes:
  data:
