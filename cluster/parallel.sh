#!/bin/sh
# Runs a proof to its end with GNU parallel:
#
#     cluster/parallel.sh DIR TASKS [flags of inarow prove plan]
#
# WORK has flags for inarow prove work, and PARALLEL those for parallel, such as --sshloginfile.
# Every machine must see DIR under the same path.
set -eu
dir=$(realpath -m "$1") tasks=$2
shift 2
while count=$(inarow prove plan "$dir" --tasks "$tasks" "$@") || exit; [ "$count" -gt 0 ]; do
  # A lost task is planned again. If all fail, the next round would do no better.
  # shellcheck disable=SC2086
  seq "$count" | parallel --quote inarow prove work "$dir" --threads 1 ${WORK:-} --task || ls "$dir"/results/*.result >/dev/null
done
inarow prove status "$dir"
