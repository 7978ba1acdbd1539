# LocalStack, for `npm run deploy:localstack`. This file has not been run yet: see docs/deploy.md.
services:
  localstack:
    # The last image that needs no account or token.
    image: localstack/localstack:4.14.0
    ports:
      - 127.0.0.1:4566:4566
    environment:
      # The functions are declared arm64, and their bundles run anywhere.
      LAMBDA_IGNORE_ARCHITECTURE: 1
    volumes:
      # LocalStack runs each function in a container of its own.
      - /var/run/docker.sock:/var/run/docker.sock
