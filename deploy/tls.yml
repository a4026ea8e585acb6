# Adds TLS to docker-compose.yml, and opens it to the world on port 443.
services:
  proxy:
    environment:
      CERTIFICATE: /run/secrets/certificate
    secrets:
      - certificate
    ports:
      - "443:8000"

secrets:
  certificate:
    file: ${CERTIFICATE:?Set CERTIFICATE to a PEM file with the chain and then the key}
