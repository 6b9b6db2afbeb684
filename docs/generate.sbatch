#!/bin/bash
#SBATCH --job-name=winnow
#SBATCH --cpus-per-task=2
#SBATCH --mem=1G
#SBATCH --time=01:00:00
#SBATCH --output=winnow-%A-%a.log

# Each task of the array writes one Parquet shard to FOLDER/I. See cluster.md.
set -euo pipefail

if [[ $# -lt 3 || -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
	echo "usage: sbatch --array=1-N generate.sbatch N FOLDER TASK... --seeds SEEDS [FLAG...]" >&2
	exit 2
fi

# N is an argument, because the array is smaller than N when only some shards are run again.
shards=$1 folder=$2
shift 2

exec "${WINNOW:-./winnow}" generate "$@" --format parquet --workers "${SLURM_CPUS_PER_TASK:-1}" \
	--shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$folder/$SLURM_ARRAY_TASK_ID"
