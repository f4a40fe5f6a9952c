#!/usr/bin/env bash
# Runs the shards of a gridrace run on machines reached by ssh, with GNU parallel, and merges them.
#
# usage: parallel.sh LOGINS SHARDS FOLDER [OPTION OF `gridrace run`]...
#
# LOGINS is a list such as user@one,two; `:` is this machine. Each machine needs rsync, the same
# gridrace, and any files that the options name. FOLDER is a relative path, used here and in each
# remote home; the result is FOLDER/merged. GRIDRACE names the binary.
set -euo pipefail
if [[ $# -lt 3 || ! $2 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 LOGINS SHARDS FOLDER [OPTION OF 'gridrace run']..." >&2
  exit 2
fi
logins=$1 shards=$2 folder=$3 gridrace=${GRIDRACE:-gridrace}
shift 3

# One shard at a time on each machine, so that nothing disturbs its timings. A shard that finds a
# wrong answer exits with 1, so the sign that it has run is the line that names its report.
output=$(seq "$shards" | parallel --sshlogin "$logins" --jobs 1 --quote --tag --return "$folder/shards/{}" \
  "$gridrace" run "$@" --shard "{}/$shards" --resume --out "$folder/shards/{}") || true

# The folder of a shard that was refused may hold an earlier run, which must not be merged.
parts=()
for shard in $(seq "$shards"); do
  if ! grep -q "^${shard}[[:space:]].*Report: " <<< "$output"; then
    echo "error: shard $shard/$shards was refused or did not finish, so nothing was merged" >&2
    exit 2
  fi
  parts+=("$folder/shards/$shard")
done

if [ -e "$folder/merged/run.csv" ] || [ -e "$folder/merged/.lock" ]; then
  rm -rf "$folder/merged"
fi
exec "$gridrace" merge "${parts[@]}" --out "$folder/merged"
