# Turns Work on. Add COMPOSE_FILE=compose.yaml:work.yaml to .env, and run ./up.sh again.
services:
  worker:
    image: ${BATON_IMAGE:-baton}-work
    # A sandbox is a user namespace with a /proc of its own, which Docker's default profiles forbid.
    # The worker still has no capability and is not root.
    security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]
    # It reaps what a killed sandbox leaves behind.
    init: true
    tmpfs: [/tmp]
    volumes: [work:/var/lib/baton/work]

  scheduler:
    volumes: [work:/var/lib/baton/work]

volumes:
  work:
