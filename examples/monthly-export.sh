#!/usr/bin/env bash
# For an analyst: train on each month's export, and score a clinic list with whatever the gate lets through.
# The synthetic sample stands in for the exports. `strokecast` must be on the PATH.
set -euo pipefail
settings=$(dirname "$0")/settings.json

for rows in 2000 2500; do
  strokecast sample "export-$rows.csv" --rows "$rows"
  strokecast train "export-$rows.csv" --name monthly --config "$settings"
done
strokecast models --name monthly

strokecast sample clinic-list.csv --rows 5 --seed 2
strokecast predict clinic-list.csv --name monthly
