#!/bin/sh
# Usage: deploy/passwords.sh [FILE [POOL...]]
# Adds a random value to FILE, by default the .env that Compose reads, for each password it lacks.
set -eu

file=${1:-$(dirname "$0")/../.env}
[ $# -eq 0 ] || shift

names='ONDUTY_ADMIN_TOKEN GRAFANA_PASSWORD'
names="$names POSTGRES_PASSWORD POSTGRES_APP_PASSWORD POSTGRES_READER_PASSWORD"
for user in ingress loop coordinator scheduler routines outbox projector api watchdog \
  operator work route pool-default; do
  names="$names NATS_${user}_PASSWORD"
done
for pool in "$@"; do names="$names NATS_POOL_${pool}_PASSWORD"; done

umask 077
touch "$file"
chmod 600 "$file"
[ -z "$(tail -c 1 "$file")" ] || echo >>"$file"

for name in $(echo "$names" | LC_ALL=C tr 'a-z-' 'A-Z_'); do
  grep -Eq "^(export +)?$name *= *[^[:space:]]" "$file" && continue
  # NATS would read a value that starts with a digit as a number.
  echo "$name=k$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')" >>"$file"
done
echo "The passwords are in $file."
