#!/bin/sh
# Runs a proof to its end as Slurm job arrays:
#
#     cluster/slurm.sh DIR TASKS [flags of inarow prove plan]
#
# WORK has flags for inarow prove work, and SLURM those for sbatch, such as --mem and --time.
# Every node must see DIR under the same path.
set -eu
PROOF=$(realpath -m "$1") tasks=$2
export PROOF WORK
shift 2
while count=$(inarow prove plan "$PROOF" --tasks "$tasks" "$@") || exit; [ "$count" -gt 0 ]; do
  # A lost task is planned again. If all fail, the next round would do no better.
  # shellcheck disable=SC2016,SC2086
  sbatch --quiet --wait --array "1-$count" --chdir "$PROOF" --output slurm.log --open-mode append ${SLURM:-} \
    --wrap 'exec inarow prove work "$PROOF" --threads "${SLURM_CPUS_PER_TASK:-1}" $WORK --task "$SLURM_ARRAY_TASK_ID"' ||
    ls "$PROOF"/results/*.result >/dev/null
done
inarow prove status "$PROOF"
