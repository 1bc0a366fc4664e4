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
      - ${WEB_BIND:-127.0.0.1}:8000:8000
      - ${SIP_BIND:-127.0.0.1}:5060:5060
      - ${SIP_BIND:-127.0.0.1}:5060:5060/udp
      - ${SIP_BIND:-127.0.0.1}:10000-10099:10000-10099/udp
    volumes:
      - data:/data
      - ${DOMAINS_FOLDER:-./domains}:/domains:ro
    environment:
      OFFHOOK_SIP: "true"
      OFFHOOK_RTP_PORTS: 10000-10099
      OFFHOOK_SIP_ADVERTISE: ${OFFHOOK_SIP_ADVERTISE:-127.0.0.1}
      # The host, as the container sees it: this network's gateway, or Docker Desktop's.
      OFFHOOK_SIP_ALLOW: ${OFFHOOK_SIP_ALLOW-172.29.60.1 192.168.65.1}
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
      OFFHOOK_SIP_NUMBER:
      OFFHOOK_SIP_PASSWORD:
      OFFHOOK_SIP_REGISTER:
      OFFHOOK_SIP_REGISTER_PASSWORD:
      OFFHOOK_SIP_PROXY:
      OFFHOOK_TOKEN:
      OFFHOOK_WEBHOOK_SECRET:
      TZ:

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.60.0/24

volumes:
  data:
