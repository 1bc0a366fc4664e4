# Several servers behind Kamailio and nginx, with PostgreSQL: see docs/running/deployment.md.
# Audio goes straight to each server, so all use the host's network. All listen on loopback.
x-server: &server
  image: offhook
  network_mode: host
  restart: unless-stopped
  init: true
  stop_grace_period: 75s
  cap_drop: [ALL]
  volumes:
    - ${DOMAINS_FOLDER:-./domains}:/domains:ro
  depends_on:
    postgres:
      condition: service_healthy

x-settings: &settings
  OFFHOOK_DATABASE_URL: postgresql://offhook@127.0.0.1:5432/offhook
  PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
  OFFHOOK_HOST: 127.0.0.1
  OFFHOOK_SIP: "true"
  OFFHOOK_ALLOW_HOST:
  OFFHOOK_CALL_KEY:
  OFFHOOK_DOMAINS:
  OFFHOOK_KEEP_DAYS:
  OFFHOOK_MAX_CALLS:
  OFFHOOK_RECORD:
  OFFHOOK_SIP_NUMBER:
  OFFHOOK_TOKEN:
  OFFHOOK_WEBHOOK_SECRET:
  TZ:
  # Twilio and Telnyx, through https.conf and nginx.conf.
  OFFHOOK_PUBLIC_URL:
  OFFHOOK_TWILIO_AUTH_TOKEN:
  OFFHOOK_TELNYX_PUBLIC_KEY:
  OFFHOOK_CARRIER_NUMBER:

services:
  server-1:
    <<: *server
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        ASR: ${ASR:-whisper}
    environment:
      <<: *settings
      OFFHOOK_PORT: "8001"
      OFFHOOK_SIP_PORT: "5061"
      OFFHOOK_RTP_PORTS: 10000-14999

  server-2:
    <<: *server
    # It runs the image that server-1 builds. Two builds of one tag can collide.
    pull_policy: never
    depends_on:
      postgres:
        condition: service_healthy
      server-1:
        condition: service_started
    environment:
      <<: *settings
      OFFHOOK_PORT: "8002"
      OFFHOOK_SIP_PORT: "5062"
      OFFHOOK_RTP_PORTS: 15000-19999

  kamailio:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: kamailio
    network_mode: host
    restart: unless-stopped
    volumes:
      - ./kamailio.cfg:/etc/kamailio/kamailio.cfg:ro
      - ./dispatcher.list:/etc/kamailio/dispatcher.list:ro

  nginx:
    image: nginx:stable
    network_mode: host
    restart: unless-stopped
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro

  postgres:
    image: postgres:15
    restart: unless-stopped
    ports:
      - 127.0.0.1:5432:5432
    environment:
      POSTGRES_USER: offhook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=offhook]
      interval: 5s

volumes:
  postgres:
