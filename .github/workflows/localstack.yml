# Deploys to LocalStack, uploads a table and calls the endpoint.
# This job has not been run yet, so it starts only by hand: see docs/deploy.md.
name: LocalStack

on: workflow_dispatch

permissions:
  contents: read

jobs:
  deploy-upload-call:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      AWS_ENDPOINT_URL: http://127.0.0.1:4566
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - run: npm ci
      - run: docker compose up --wait
      - run: npm run deploy:localstack
      - run: npm run test:aws
      - if: failure()
        run: docker compose logs --tail 500
