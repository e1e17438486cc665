# shellcheck shell=bash
# Looks at a host and changes nothing. "Absent" is an answer, so nothing here may fail.
# shellcheck disable=SC2154  # kind, prefix, state, stack_dir, build_parent, deep and uses_slurm come from the controller

# describe_place NAME PATH: the file system that holds a path, which need not exist yet.
describe_place() {
    local existing=$2 real mount writable=false
    while [[ ! -e $existing ]]; do
        existing=${existing%/*}
        existing=${existing:-/}
    done
    [[ -d $existing && -w $existing && -x $existing ]] && writable=true
    real=$(readlink -f -- "$existing")
    mount=$(place=$real/ awk '{
        point = $2; gsub(/\\040/, " ", point); if (point != "/") point = point "/"
        if (index(ENVIRON["place"], point) == 1 && length(point) >= longest) {
            longest = length(point); found = $3 " " $4
        }
    } END { print found }' /proc/self/mounts)
    place_is_remote=false
    local identity mark
    case ${mount%% *} in
    nfs* | cifs | smb* | lustre | gpfs | beegfs | ceph | afs | fuse.glusterfs | fuse.sshfs | fuse.ceph*)
        place_is_remote=true ;;
    esac
    # /var/lib/nfs/etab lists what this machine exports.
    if [[ ${mount%% *} =~ ^(ext[234]|xfs|btrfs|zfs|f2fs|tmpfs|overlay|)$ && ! -s /var/lib/nfs/etab ]]; then
        # A clone of this machine has the very same files.
        identity=$(</proc/sys/kernel/random/boot_id)/$(stat -L -c %d/%i -- "$existing")
    else
        # Two clusters may give their servers one name, and one server may have two. A file tells them apart.
        mark=$existing
        [[ ! -f $2/.tensorsmith/format ]] || mark=$2/.tensorsmith/format
        identity=$(TZ=UTC stat -L -c %i/%z -- "$mark")
    fi
    emit place "$1" "$2" "$existing" "$writable" "$place_is_remote" "$mount" \
        "$(stat -f -c '%a %S' -- "$existing")" "$identity${2#"$existing"}"
}

# note_libstdcxx FILE: succeeds if it is the newest so far. The newest one decides which artefacts can run here.
note_libstdcxx() {
    [[ -f $1 && $1 =~ /libstdc\+\+\.so\.6\.0\.([1-9][0-9]*)$ ]] && ((BASH_REMATCH[1] > libstdcxx)) || return
    libstdcxx=${BASH_REMATCH[1]}
    emit libstdcxx "$libstdcxx"
}

# accelerator NAME DRIVER CARDS [ERROR]: for `status`. Each line of CARDS is "name TAB MiB TAB health".
accelerator() {
    local error=${4-}
    fact "status.accelerator.$1" "${2%%$'\n'*}"$'\n'"${error%%$'\n'*}"$'\n'"$3"
}

describe_machine() {
    local name value tool
    fact kind "$kind"
    fact home "$HOME"
    # A batch job that other settings submitted may have to be cancelled.
    if [[ $uses_slurm == true || -e $prefix/.tensorsmith/jobs/${kind%%-*}/batch ]]; then
        fact sbatch "$(on_login_path sbatch)"
    fi
    fact cores "$(nproc)"
    while IFS=': ' read -r name value _; do
        case $name in MemTotal | MemAvailable) fact "$name" "$value" ;; esac
    done </proc/meminfo
    fact cpu_flags "$(grep -m 1 -E '^(flags|Features)' /proc/cpuinfo)"
    fact instruction_sets "$(instruction_sets)"
    fact libraries "$(system_libraries)"
    libstdcxx=0
    for value in {/usr,}/{lib64,lib/"${kind%%-*}"-linux-gnu,lib}/libstdc++.so.6.0.*; do
        note_libstdcxx "$value"
    done
    for tool in awk cksum cmp dd find grep gzip sed setsid sha256sum tar xargs; do
        type -P "$tool" >/dev/null || emit lacks "$tool"
    done

    describe_place prefix "$prefix"
    local build_dir=$prefix/.tensorsmith/build
    [[ -n $build_parent || $place_is_remote == false ]] || build_parent=/var/tmp
    if [[ -n $build_parent ]]; then
        value=$(printf %s "$prefix" | cksum)
        build_dir=$build_parent/tensorsmith-$UID-${value%% *}
    fi
    describe_place build "$build_dir"
}

# Installed files hold the prefix's path, so a second name for the same folder gives way to the recorded one.
use_recorded_prefix() {
    local link record
    link=$(readlink -- "$prefix/$1/$kind")
    for record in "$prefix"/.tensorsmith/state/{"${link##*/}",*}/root; do
        read_text "$record"
        [[ $text == */store/* && ${text%/store/*} -ef $prefix ]] || continue
        prefix=${text%/store/*}
        return
    done
}

describe_generations() {
    local generation link path machine
    read_text "$prefix/.tensorsmith/format"
    fact format "$text"
    machine=$(_tensorsmith_machine)
    fact hostname "$machine"
    for path in "$stack_dir"/.hosts/*; do
        { read -r link _ <"$path"; } 2>/dev/null && emit deployed "${path##*/}" "$link"
    done
    { read -r link _ <"$stack_dir/.hosts/$machine"; } 2>/dev/null || link=$kind
    [[ $link == "$kind" ]] || link=$(_tensorsmith_deployed_as "$stack_dir" "$kind")
    link=${link:-$kind}
    fact active_kind "$link"
    generation=$(readlink -- "$stack_dir/$link")
    active=${generation##*/}
    fact active "$active"
    generation=$(readlink -- "$stack_dir/.previous-$link")
    fact previous "${generation##*/}"
    read_text "$state/$active/contents.json"
    fact contents "$text"
    for path in "$state"/generation-*; do
        [[ ${path##*/} != "$active" ]] || continue
        read_text "$path/contents.json"
        fact "contents.${path##*/}" "$text"
    done
}

describe_records() {
    local path key sha256 name rest
    for path in "$state"/*/key; do
        { read -r key <"$path"; } 2>/dev/null || continue
        path=${path%/key}
        read_text "$path/notes"
        emit record "${path##*/}" "$key" "$text"
    done
    for path in "$prefix"/.tensorsmith/artefacts/*/*; do
        { read -r sha256 name rest <"$path"; } 2>/dev/null || continue
        [[ -f $prefix/.tensorsmith/files/$sha256/$name ]] || continue
        emit artefact "${path#"$prefix"/.tensorsmith/artefacts/}" "$sha256 $name $rest"
        # shellcheck disable=SC2086  # the list holds no spaces
        for name in ${rest//[=,]/ }; do
            [[ $name == /* && -f $name ]] && emit library "$name"
        done
    done
}

# is_sound ROOT UNIT...: much cheaper than `differences`, which a converged host then does not need.
# Prints "exact" if the root also holds no other file.
is_sound() {
    local root=$1
    shift
    cd "$state" || return
    walk "$root" '\n' | awk -F '\t' '
        on_disk { if ($0 in wanted) delete wanted[$0]; else others = 1; next }
        FNR > 1 { wanted[$1 FS $2] }
        END { for (line in wanted) exit 1; if (!others) print "exact" }' "${@/%//manifest}" on_disk=1 -
}

# By root, the file descriptor on which its differences arrive.
declare -A answers=()

# start_inspecting ID...: compares what these units own with their manifests, in the background.
# Tasks' probes see $inspected_units.
start_inspecting() {
    local unit root answer
    local -A sharing=()
    for unit in "$@"; do
        [[ "$inspected_units " != *" $unit "* && -s $state/$unit/key && -s $state/$unit/manifest ]] || continue
        read_text "$state/$unit/root"
        emit inspected "$unit" "$text"
        inspected_units+=" $unit"
        [[ -z $text ]] || sharing[$text]+=" $unit"
    done
    for root in "${!sharing[@]}"; do
        # shellcheck disable=SC2086,SC2015  # ids hold no spaces
        exec {answer}< <(
            [[ $deep == false ]] && is_sound "$root" ${sharing[$root]} || differences "$root" "$deep" ${sharing[$root]}
        )
        answers[$root]=$answer
    done
}

describe_health() {
    local unit root path
    for unit in $inspected_units; do
        read_text "$state/$unit/root"
        root=$text
        [[ -n $root ]] || continue
        if [[ -f $state/$unit/health ]]; then
            emit health "$unit" "$(root=$root timeout 60 bash "$state/$unit/health" 2>&1 </dev/null)"
        fi
        [[ -f $state/$unit/texts ]] || continue
        while IFS= read -r path; do
            read_text "$root/$path"
            emit text "$unit" "$path" "$text"
        done <"$state/$unit/texts"
    done
}

# Waits for the answers, after the tasks' probes. One of those may call it first, and then sees $exact_roots:
# between tabs, each folder that holds its manifests' files and no others.
finish_inspecting() {
    local root rows
    for root in "${!answers[@]}"; do
        IFS= read -r -u "${answers[$root]}" rows
        if [[ $rows == exact ]]; then
            exact_roots+=$'\t'$root$'\t'
            emit exact "$root"
        elif [[ -n $rows ]]; then
            emit drift "$({ printf '%s\n' "$rows"; cat; } <&"${answers[$root]}" | awk -F '\t' '
                { group = $1 "\t" $2 "\t" $3; if (!count[group]++) example[group] = $4 }
                END { for (group in count) print group "\t" count[group] "\t" example[group] }')"
        fi
    done
}

# probe ID...: the active generation's units are always inspected, and these, with what they run on.
probe() {
    local members=() unit
    find_latest_job "$prefix/.tensorsmith/jobs/${kind%%-*}"
    ((latest == 0)) || emit_job "$prefix/.tensorsmith/jobs/${kind%%-*}" "$latest"
    describe_generations
    describe_records
    [[ -f $state/$active/members ]] && mapfile -t members <"$state/$active/members"
    for unit in "$@"; do
        read_text "$state/$unit/runtime"
        fact "runtime.$unit" "$text"
        # shellcheck disable=SC2206  # ids hold no spaces
        members+=("$unit" $text)
    done
    start_inspecting "${members[@]}"
    describe_machine
    describe_health
}
