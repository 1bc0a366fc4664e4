# One machine. Settings go in a file called .env beside this one: see docs/running/deployment.md.
services:
  offhook:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        ASR: ${ASR:-whisper}
    image: offhook
    restart: unless-stopped
    init: true
    # Longer than OFFHOOK_DRAIN_SECONDS.
    stop_grace_period: 75s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports:
      # The pages, and the webhooks and streams of Twilio and Telnyx.
      - ${WEB_BIND:-127.0.0.1}:${WEB_PORT:-8000}:8000
      - ${SIP_BIND:-127.0.0.1}:5060:5060
      - ${SIP_BIND:-127.0.0.1}:5060:5060/udp
      - ${SIP_BIND:-127.0.0.1}:10000-10099:10000-10099/udp
      # While one of these is off it gets any free port, so that it is in no program's way.
      - ${SIP_BIND:-127.0.0.1}:${OFFHOOK_SIP_TLS_PORT:-}:${OFFHOOK_SIP_TLS_PORT:-5061}
      - ${AUDIOSOCKET_BIND:-127.0.0.1}:${OFFHOOK_AUDIOSOCKET_PORT:-}:${OFFHOOK_AUDIOSOCKET_PORT:-9092}
    volumes:
      - data:/data
      - ${DOMAINS_FOLDER:-./domains}:/domains:ro
      - ${CERTS_FOLDER:-./certs}:/certs:ro
    environment:
      OFFHOOK_SIP: "true"
      OFFHOOK_RTP_PORTS: 10000-10099
      OFFHOOK_SIP_ADVERTISE: ${OFFHOOK_SIP_ADVERTISE:-127.0.0.1}
      # The host, as the container sees it: this network's gateway, or Docker Desktop's.
      OFFHOOK_SIP_ALLOW: ${OFFHOOK_SIP_ALLOW-172.29.60.1 192.168.65.1}
      OFFHOOK_AUDIOSOCKET_ALLOW: ${OFFHOOK_AUDIOSOCKET_ALLOW-172.29.60.1 192.168.65.1}
      OFFHOOK_TRUSTED_PROXY: ${OFFHOOK_TRUSTED_PROXY-172.29.60.1}
      # These are passed on if they are set.
      OFFHOOK_ALLOW_HOST:
      OFFHOOK_ALLOW_ORIGIN:
      OFFHOOK_CALL_KEY:
      OFFHOOK_DATABASE_URL:
      OFFHOOK_DOMAINS:
      OFFHOOK_KEEP_DAYS:
      OFFHOOK_MAX_CALLS:
      OFFHOOK_RECORD:
      OFFHOOK_SIP_DNS:
      OFFHOOK_SIP_NUMBER:
      OFFHOOK_SIP_PASSWORD:
      OFFHOOK_SIP_PROXY:
      OFFHOOK_SIP_REGISTER:
      OFFHOOK_SIP_REGISTER_LOGIN:
      OFFHOOK_SIP_REGISTER_PASSWORD:
      OFFHOOK_TOKEN:
      OFFHOOK_WEBHOOK_SECRET:
      TZ:
      # HTTPS, and SIP over TLS with SRTP. The files are in /certs.
      OFFHOOK_TLS_CERT:
      OFFHOOK_TLS_KEY:
      OFFHOOK_HTTPS:
      OFFHOOK_SIP_TLS_PORT:
      OFFHOOK_SIP_TLS_CA:
      OFFHOOK_SIP_ENCRYPTION:
      # Twilio and Telnyx.
      OFFHOOK_PUBLIC_URL:
      OFFHOOK_TWILIO_AUTH_TOKEN:
      OFFHOOK_TELNYX_PUBLIC_KEY:
      OFFHOOK_CARRIER_NUMBER:
      # Asterisk.
      OFFHOOK_AUDIOSOCKET_PORT:
      OFFHOOK_AUDIOSOCKET_NUMBER:

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.60.0/24

volumes:
  data:
