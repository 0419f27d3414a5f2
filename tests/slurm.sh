#!/usr/bin/env bash
# Tries scripts/slurm-census.sh on a one-node Slurm of its own, on 127.0.0.1, and kills one task.
# Run it by hand, as root, with Debian's slurmctld, slurmd, slurm-client and munge. It takes about three minutes.
set -euo pipefail
cd "$(dirname "$0")/.."

FREECELL=$(realpath "${FREECELL:-target/release/freecell}")
readonly deals=1-600000 port=${PORT:-16817}
home=$(mktemp -d)
chmod 755 "$home"
export FREECELL SLURM_CONF=$home/slurm.conf
daemons=()
clean_up() {
    scancel --user=root || true
    kill "${daemons[@]}"
    wait
    rm -r "$home"
}

# wait_for SECONDS COMMAND...
wait_for() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < deadline)) || { echo "gave up waiting for: ${*:2}" >&2 && tail -n 5 "$home"/*.log >&2 && exit 1; }
        sleep 0.2
    done
}

mkdir "$home/state" "$home/spool"
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
AuthInfo=socket=$home/munge.socket,cred_expire=5
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=2
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES
END
mungekey --create --keyfile="$home/munge.key"
munged --foreground --force --key-file="$home/munge.key" --socket="$home/munge.socket" \
    --pid-file="$home/munge.pid" --seed-file="$home/munge.seed" 2>"$home/munged.log" &
daemons+=($!)
trap clean_up EXIT
wait_for 10 test -S "$home/munge.socket"
for daemon in slurmctld slurmd; do
    "$daemon" -D 2>"$home/$daemon.log" &
    daemons+=($!)
done
is_idle() { [[ $(sinfo --noheader --format=%T) == idle ]]; }
wait_for 60 is_idle

census="$home/a census"
scripts/slurm-census.sh "$census" 3 "$deals" --check-proofs

has_stored() { grep -qs '"done"' "$census/shard-1.jsonl"; }
wait_for 60 has_stored
job=$(squeue --noheader --states=running --format='%K %A' | awk '$1 == 1 { print $2 }')
for pid in $(scontrol listpids "$job" | awk 'NR > 1 { print $1 }'); do
    [[ $(readlink "/proc/$pid/exe") != "$FREECELL" ]] || kill -9 "$pid"
done

is_over() { [[ -z $(squeue --noheader) ]]; }
wait_for 400 is_over
grep -i requeue "$census/logs/shard-1.log"
cat "$census/summary.txt"
"$FREECELL" batch "$deals" --check-proofs --output "$home/one-run.jsonl" >/dev/null
cmp "$census/census.jsonl" "$home/one-run.jsonl"
echo "The census equals one run."
