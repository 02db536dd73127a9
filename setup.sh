#!/usr/bin/env bash
# In a checkout: makes .venv with the package and its development tools. Needs no root.
# In a Gradescope zip: builds the image, then proves that the reference earns full marks in it.
# PYTHON names the interpreter to use.

set -euo pipefail  # Gradescope runs `bash setup.sh`, which would ignore flags on the first line
here=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
export PIP_DISABLE_PIP_VERSION_CHECK=1

fail() {
    printf '\nSETUP FAILED: %s\n' "$*" >&2
    exit 1
}

# Sets `python` to an interpreter from 3.10 to 3.$1 that can make a venv. $2 is tried first.
find_python() {
    local suitable="import ensurepip, sys, venv; sys.exit(not 10 <= sys.version_info[1] <= $1)"
    local candidates=("$2" python3 /usr/bin/python3 python3.13 python3.12 python3.11 python3.10)
    [[ -z ${PYTHON:-} ]] || candidates=("$PYTHON")
    for python in "${candidates[@]}"; do
        "$python" -I -c "$suitable" 2>/dev/null && return
    done
    return 1
}

# Adds packages beside the system's python3, which Gradescope's own harness runs on.
install_python() {
    [[ $EUID == 0 && -z ${PYTHON:-} ]] || return 1
    if command -v apt-get >/dev/null; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            ca-certificates python3-venv
    elif command -v dnf >/dev/null; then
        dnf install -y python3.11
    fi
}

find_or_install_python() {
    find_python "$@" || { install_python && find_python "$@"; }
}

set_up_checkout() {
    local venv=$here/.venv
    # The copy of pyproject.toml is made last, so it also says that the install was finished.
    local installed=$venv/installed-pyproject.toml wanted
    wanted=$(printf '# %s\n' "$here" "${PYTHON:-}" && cat "$here/pyproject.toml")
    if [[ ! -x $venv/bin/python || ! -f $installed || $(<"$installed") != "$wanted" ]]; then
        # A venv that works, and has not been moved, keeps what its owner added to it.
        if [[ -n ${PYTHON:-} || $("$venv/bin/pip" --version 2>/dev/null) != *"$venv"* ]]; then
            find_or_install_python 99 python3 ||
                fail "Python 3.10 or newer is needed, with its venv module. On Debian or Ubuntu," \
                    "run 'sudo apt-get install python3-venv'. Or: PYTHON=/path/to/python ./setup.sh"
            "$python" -m venv --clear "$venv"
        fi
        (cd "$here" && "$venv/bin/python" -m pip install --quiet -e '.[dev]') ||
            fail "pip could not install the packages; its message is above."
        "$venv/bin/python" -m compileall -q "$here/autograder"  # pip skips an editable install
        printf '%s\n' "$wanted" >"$installed"
    fi
    echo "Ready. Activate it with: source $venv/bin/activate"
}

set_up_gradescope() {
    # The venv lies outside source/, since students' code must read the one and never the other.
    local venv=${here%/*}/venv packages
    umask 022
    chmod 700 "$here"
    # The system's Python is the one that another uid is sure to be able to read.
    find_or_install_python 13 /usr/bin/python3 ||
        fail "Python 3.10 to 3.13 is needed, with its venv module." \
            "Choose the Ubuntu 22.04 base image in the autograder's settings."
    "$python" -m venv --clear "$venv"
    "$venv/bin/python" -m pip install --no-cache-dir --prefer-binary --progress-bar off \
        -r "$here/requirements.txt" ||
        fail "pip could not install requirements.txt. Check 'requires' in assignment.yaml."

    packages=$("$venv/bin/python" -I -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
    cp -R "$here/autograder" "$packages/"
    chmod -R u=rwX,go=rX "$packages/autograder"
    # Every submission starts from this image, so bytecode made later would be made every time.
    "$venv/bin/python" -I -m compileall -q "$packages/autograder"

    export XDG_CACHE_HOME=$venv/cache  # as in run_autograder: matplotlib's font list goes here
    "$venv/bin/python" -I -m autograder.gradescope.selftest "$here" ||
        fail "the self-test did not pass; the cause is above."
}

if [[ -f $here/answer.key ]]; then
    set_up_gradescope
else
    set_up_checkout
fi
